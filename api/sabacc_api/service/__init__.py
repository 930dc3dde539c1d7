"""What the API does, apart from HTTP. It holds no rule and no SQL."""

from functools import partial

from sabacc.model.state import State
from sabacc.play.command import HOST
from sabacc_api.auth.tickets import Tickets
from sabacc_api.auth.tokens import Caller, Tokens
from sabacc_api.limits.allowance import Customer
from sabacc_api.problems import Problem
from sabacc_api.service.accounts import Accounts
from sabacc_api.service.audits import Audits
from sabacc_api.service.disputes import Disputes
from sabacc_api.service.feed import Feed
from sabacc_api.service.former_players import FormerPlayers, StayReader
from sabacc_api.service.games import Games
from sabacc_api.service.inbox import Inbox
from sabacc_api.service.lobby import Lobby
from sabacc_api.service.narration import Narration
from sabacc_api.service.playing import Guard, Playing
from sabacc_api.service.reading import Reader
from sabacc_api.service.seats import Seats
from sabacc_api.service.shares import Shares
from sabacc_api.service.stalling import Stalling
from sabacc_api.service.standings import Standings
from sabacc_api.service.study import require_a_disputed_play
from sabacc_api.service.webhooks import Webhooks
from sabacc_api.settings import Settings
from sabacc_api.shared_cache import SharedCache
from sabacc_api.store.account_totals import AccountTotals
from sabacc_api.store.app_keys import AppKeys
from sabacc_api.store.cut_tokens import CutTokens
from sabacc_api.store.database import Database, Unavailable
from sabacc_api.store.event_log import EventLog, IdempotencyKey
from sabacc_api.store.game_list import GameList
from sabacc_api.store.listings import Listings
from sabacc_api.store.results import StoredResults
from sabacc_api.store.signing_keys import SigningKeys

# Routes need these two of the store's types, and may not import the store.
__all__ = ["IdempotencyKey", "Service", "Unavailable"]


class Service:
    """One process's parts, wired together. Making it opens no connection."""

    def __init__(self, settings: Settings, shared: SharedCache | None = None) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.tokens = Tokens(settings.secret)
        self.tickets = Tickets(settings.secret, self.database.clock.now)
        self.app_keys = AppKeys(self.database)
        self.signing_keys = SigningKeys(self.database, settings.secret)
        self.log = EventLog(self.database, self.signing_keys.public)
        self.listings = Listings(self.log)
        self.narration = Narration(self.log)
        self.games = Games(self.log, self.signing_keys, shared)
        self.audits = Audits(self.signing_keys)
        self.lobby = Lobby(GameList(self.database))
        self.accounts = Accounts(StoredResults(self.database))
        self.account_totals = AccountTotals(self.database)
        self.standings = Standings(self.log, self.account_totals)
        self.former_players = FormerPlayers(CutTokens(self.database), self.listings)
        self.shares = Shares(self.tokens, self.app_keys, self.log, self.former_players)
        disputants_reader = partial(self.reader_at, even_cut=True)
        guards: list[Guard] = [
            self.former_players.guard,
            Stalling(self.log).guard,
            self.accounts.guard,
            partial(require_a_disputed_play, disputants_reader),
        ]
        self.playing = Playing(self.games, guards, self.accounts, self.narration)
        self.seats = Seats(self.playing, self.tokens, self.app_keys, self.former_players)
        self.disputes = Disputes(self.playing, self.audits, disputants_reader)
        self.inbox = Inbox(self.lobby, self.disputes, self.reader)
        self.feed = Feed(self.database, self.narration)
        self.webhooks = Webhooks(self.database, self.feed, settings)

    def identify(self, token: str) -> Caller:
        caller = self.tokens.read(token)
        self.require_unrevoked(caller)
        return caller

    def customer(self, caller: Caller) -> Customer:
        """Whose share of the worker the caller uses. A game not yet loaded counts as a host."""
        if caller.holder == HOST:
            return Customer(caller.scope, "", caller)
        state = self.games.last_seen(caller.scope)
        return Customer(state.table.settings.host if state else caller.scope, caller.scope, caller)

    def require_unrevoked(self, caller: Caller) -> None:
        """Refuses an app key that has been revoked or rotated."""
        if caller.holder != HOST:
            return
        version = self.app_keys.live_version(caller.scope)
        if version != caller.version:
            fate = "revoked" if version is None else "replaced by a new one"
            raise Problem("unauthorized", f"This app key has been {fate}.")

    def reader(self, game: str, caller: Caller, *, even_cut: bool = False) -> Reader:
        """The game as this caller may read it now."""
        return self.reader_at(game, caller, self.games.state(game, caller), even_cut=even_cut)

    def reader_at(
        self, game: str, caller: Caller, state: State, *, even_cut: bool = False
    ) -> Reader:
        """The game as the caller may read it in this state, to which it has been admitted.

        A token that was cut down is refused, unless `even_cut` asks for a reader of its hands.
        """
        if caller.shared:
            return self.shares.reader(game, caller, state)
        if not even_cut:
            self.former_players.require_uncut(game, caller, state)
        elif cut := self.former_players.cut_of(game, caller, state):
            return StayReader(self.log, self.listings, game, caller, state, cut)
        return Reader(self.log, self.listings, game, caller, state)

    def require_current(self, caller: Caller, *, even_cut: bool = False) -> None:
        """Refuses a token that was replaced. Reading or changing a game checks that by itself."""
        if caller.holder != HOST:
            self.reader(caller.scope, caller, even_cut=even_cut)

    def require_ready(self) -> None:
        self.database.require_writable()

    def create_app_key(self, name: str) -> str:
        return self.tokens.for_host(self.app_keys.create(name))
