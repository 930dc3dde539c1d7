"""What the API does, apart from HTTP. It holds no rule and no SQL."""

from functools import partial

from sabacc.play.command import HOST
from sabacc_api.auth.tickets import Tickets
from sabacc_api.auth.tokens import Caller, Tokens
from sabacc_api.background import Background
from sabacc_api.limits.allowance import QuotaKey
from sabacc_api.service.accounts import Accounts
from sabacc_api.service.audits import Audits
from sabacc_api.service.changed_seats import require_both_parties, require_same_occupant
from sabacc_api.service.command_limits import limit_repeats, limit_table
from sabacc_api.service.disputes import Disputes
from sabacc_api.service.feed import Feed
from sabacc_api.service.former_players import limit_former_players
from sabacc_api.service.games import Games
from sabacc_api.service.granting import Grants
from sabacc_api.service.guards import Guard
from sabacc_api.service.inbox import Inbox
from sabacc_api.service.lobby import Lobby
from sabacc_api.service.narration import Narration
from sabacc_api.service.reading import Reader
from sabacc_api.service.seats import Seats
from sabacc_api.service.stalling import refuse_stalling
from sabacc_api.service.standings import Standings
from sabacc_api.service.study import require_a_disputed_play
from sabacc_api.service.webhooks import Webhooks
from sabacc_api.settings import Settings
from sabacc_api.shared_cache import SharedCache
from sabacc_api.store.account_totals import AccountTotals
from sabacc_api.store.app_keys import AppKeys
from sabacc_api.store.database import Database, Unavailable
from sabacc_api.store.event_log import EventLog, IdempotencyKey
from sabacc_api.store.game_list import GameList
from sabacc_api.store.listings import Listings
from sabacc_api.store.readiness import require_ready
from sabacc_api.store.results import StoredResults
from sabacc_api.store.signing_keys import SigningKeys

# Routes need these two of the store's types, and may not import the store.
__all__ = ["IdempotencyKey", "Service", "Unavailable"]


class Service:
    """One process's parts, wired together. Making it opens no connection."""

    def __init__(self, settings: Settings, shared: SharedCache | None = None) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.background = Background()
        self.tokens = Tokens(settings.secret)
        self.tickets = Tickets(settings.secret, self.database.clock.now)
        self.app_keys = AppKeys(self.database)
        self.signing_keys = SigningKeys(self.database, settings.secret)
        self.log = EventLog(self.database, self.signing_keys.public)
        self.background.sweep(self.log.forget_old_keys)
        self.listings = Listings(self.log)
        self.narration = Narration(self.log)
        self.audits = Audits(self.signing_keys)
        self.lobby = Lobby(GameList(self.database))
        self.accounts = Accounts(StoredResults(self.database))
        self.feed = Feed(self.log, self.narration)
        self.account_totals = AccountTotals(self.database, self.feed.sequencer)
        self.standings = Standings(self.log, self.account_totals, self.background)
        self.grants = Grants(self.log, self.listings, self.app_keys)
        self.read = partial(Reader, self.log, self.listings)
        guards: list[Guard] = [
            partial(limit_former_players, self.listings),
            limit_repeats,
            limit_table,
            partial(refuse_stalling, self.log),
            partial(require_same_occupant, self.log),
            partial(require_both_parties, self.listings),
            self.accounts.guard,
            partial(require_a_disputed_play, self.read),
        ]
        self.games = Games(self.log, self.signing_keys, shared, self.grants, guards)
        self.seats = Seats(self.games, self.accounts, self.tokens, self.app_keys)
        self.disputes = Disputes(self.games, self.grants, self.audits, self.read)
        self.inbox = Inbox(self.lobby, self.disputes, self.reader)
        self.webhooks = Webhooks(self.database, self.feed, settings)

    def identify(self, token: str) -> Caller:
        caller = self.tokens.read(token)
        self.grants.require_unrevoked(caller)
        return caller

    def quota_key(self, caller: Caller) -> QuotaKey:
        """Whose quota of the worker the caller uses. A game not yet loaded counts as a host."""
        if caller.holder == HOST:
            return QuotaKey(caller.scope, "", caller)
        state = self.games.last_seen(caller.scope)
        return QuotaKey(state.table.settings.host if state else caller.scope, caller.scope, caller)

    def reader(self, game: str, caller: Caller) -> Reader:
        """The game as this caller may read it now."""
        return self.read(self.grants.of(game, caller, self.games.state(game)))

    def require_ready(self) -> None:
        require_ready(self.database)

    def create_app_key(self, name: str) -> str:
        return self.tokens.for_host(self.app_keys.create(name))
