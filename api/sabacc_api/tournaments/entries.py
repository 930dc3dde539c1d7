"""The commands that hand out a tournament's tokens: creating it, and entering it."""

from typing import Annotated, Any

from sabacc.commands.seats import SPECTATOR
from sabacc.model.table import BotLevel
from sabacc.model.types import Value, about, replace
from sabacc.play.command import GUEST, HOST
from sabacc.tournament.commands import Enter
from sabacc.tournament.export import entrant_holder
from sabacc.tournament.state import Tournament
from sabacc.tournament.terms import CreateTournament, NewEntrant
from sabacc_api.access.tokens import Caller, Tokens
from sabacc_api.access.tournament_access import TournamentTokens
from sabacc_api.log.appender import mismatched_key
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_work, paced
from sabacc_api.tournaments.reading import TournamentReaders, TournamentSeen
from sabacc_api.tournaments.service import Tournaments


class EntrantRequest(Value, frozen=True):
    name: str | None = None
    bot: BotLevel | None = None
    account: str | None = None


class TournamentKeys(Value, frozen=True):
    """Entrant 1's token comes first, and a bot's is null. Only an `open` one has a join code."""

    entrant_tokens: list[str | None]
    spectator_token: str
    join_code: str | None


class TournamentMade(TournamentKeys, frozen=True):
    """A new tournament. Entrant 1's token comes first. Only an `open` one has a join code."""

    tournament: TournamentSeen


class Entered(Value, frozen=True):
    tournament: TournamentSeen
    entrant: int
    token: Annotated[str | None, about("Null for a bot.")]


class Entries:
    def __init__(
        self,
        tournaments: Tournaments,
        readers: TournamentReaders,
        tokens: Tokens,
        holders: TournamentTokens,
    ) -> None:
        self._tournaments, self._readers, self._tokens = tournaments, readers, tokens
        self._people, self._holders = tournaments.log.people, holders

    def create(
        self, host: Caller, terms: dict[str, Any], key: IdempotencyKey | None
    ) -> TournamentMade:
        asked: list[EntrantRequest] = list(terms.get("entrants", ()))
        _require_distinct_accounts(asked)
        with heavy_work():
            # An account gets a key when it is sealed, so the terms are checked before that.
            unsealed = tuple(NewEntrant(each.name, each.bot) for each in asked)
            command = replace(CreateTournament(host.scope, **terms), entrants=unsealed)
            replace(command, levels=None).terms()
            entrants = tuple(self._sealed(host.scope, each) for each in paced(asked))
            state = self._tournaments.create(replace(command, entrants=entrants), key).state
            keys = self.tokens_of(state)
            seen = self._readers.view(state, host)
        return TournamentMade(keys.entrant_tokens, keys.spectator_token, keys.join_code, seen)

    def enter(
        self, tournament: str, caller: Caller, asked: EntrantRequest, key: IdempotencyKey | None
    ) -> Entered:
        def intend(state: Tournament) -> Enter:
            if caller.holder not in (HOST, GUEST):
                raise Problem("forbidden", "This needs the app key, or the join code.")
            again, name = self._latest_entry(state, asked)
            new = self._sealed(state.terms.host, replace(asked, name=asked.name or name))
            return Enter(new.name, new.bot, new.ciphertext, again)

        done = self._tournaments.send(tournament, caller, Enter, intend, key)
        entrant = done.state.entrants[-1]
        if caller.holder == GUEST and entrant.name != asked.name:  # the reply holds a token
            raise mismatched_key(tournament)
        holder = self._holders.current(tournament, entrant_holder(entrant.number))
        seen = self._readers.view(done.state, holder if caller.holder == GUEST else caller)
        return Entered(seen, entrant.number, None if entrant.bot else self._tokens.issue(holder))

    def tokens_of(self, state: Tournament) -> TournamentKeys:
        """For the host alone."""
        holders = zip(state.entrants, self._holders.of_entrants(state), strict=True)
        spectator = self._holders.current(state.id, SPECTATOR)
        join_code = self._tokens.join_code(Caller(GUEST, state.id, 1), spectator.version)
        return TournamentKeys(
            [None if entrant.bot else self._tokens.issue(holder) for entrant, holder in holders],
            self._tokens.issue(spectator),
            join_code if state.terms.open else None,
        )

    def read_join_code(self, tournament: str, code: str) -> Caller:
        version = self._holders.current(tournament, GUEST).version
        return self._tokens.read_join_code(
            code, lambda n: Caller(GUEST, tournament, n), version, "tournament"
        )

    def _sealed(self, host: str, asked: EntrantRequest) -> NewEntrant:
        """An entrant with an account keeps its name out of the clear record."""
        if asked.account is None:
            return NewEntrant(asked.name, asked.bot)
        return NewEntrant(None, asked.bot, self._people.seal(host, asked.account, asked.name))

    def _latest_entry(
        self, state: Tournament, asked: EntrantRequest
    ) -> tuple[int | None, str | None]:
        """The number and name under which the account last entered, if it has."""
        people = self._tournaments.people(state) if asked.account else {}
        entries = [(n, each.name) for n, each in people.items() if each.account == asked.account]
        return max(entries, default=(None, None))


def _require_distinct_accounts(asked: list[EntrantRequest]) -> None:
    first: dict[str, int] = {}
    for index, each in enumerate(asked):
        if each.account and (earlier := first.setdefault(each.account, index)) != index:
            message = f"entrants.{earlier} has this account. An account is entered once."
            raise Problem("invalid", message, field=f"entrants.{index}.account")
