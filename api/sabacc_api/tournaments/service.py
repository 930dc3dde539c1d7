"""Changing a tournament: load, decide, seal, append."""

import os
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

from cachetools import TTLCache

from sabacc.model import timestamps
from sabacc.model.refusal import Refusal
from sabacc.model.types import Value
from sabacc.model.view import Line
from sabacc.play.command import HOST, Command, CommandEnvelope, Sender
from sabacc.record.entries import NO_HASH, Entry, appends_in
from sabacc.tournament import record
from sabacc.tournament.engine import decide
from sabacc.tournament.state import BLANK, Tournament
from sabacc.tournament.terms import CreateTournament
from sabacc_api.access.tokens import Caller
from sabacc_api.access.tournament_access import admit_to, no_such_tournament, sender_of
from sabacc_api.db.changes import Change
from sabacc_api.log.appender import Appender, mismatched_key
from sabacc_api.log.event_log import Answered, EventLog, IdempotencyKey
from sabacc_api.log.people import Person
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.log.state_cache import Head, StateCache
from sabacc_api.log.stream_ids import new_tournament_id
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import paced
from sabacc_api.scheduling.process_pool import in_pool
from sabacc_api.tournaments.projections import TOURNAMENT_STREAM

ENTRANTS_PER_GAME = 50  # how many take as much memory as a game
OPENED_AT_ONCE = 50  # links to people
REMEMBERED_FIELDS, REMEMBERED_SECONDS = 50, 60


class TournamentHead(Head, frozen=True):
    state: Tournament
    at: int


class Changed(Value, frozen=True):
    """One command's entries, and the tournament after them."""

    state: Tournament
    entries: list[Entry]


class _Cache(StateCache[TournamentHead]):
    def evolved(self, head: TournamentHead | None, entries: list[Entry]) -> TournamentHead:
        state, last = record.replay(entries, head.state if head else BLANK), entries[-1]
        return TournamentHead(state.seq, last["hash"], state, timestamps.from_text(last["at"]))

    def not_found(self) -> Problem:
        return no_such_tournament()

    def weight(self, head: TournamentHead) -> int:
        return 1 + len(head.state.entrants) // ENTRANTS_PER_GAME


class Tournaments:
    def __init__(
        self,
        log: EventLog,
        signing_keys: SigningKeys,
        announce: Callable[[Tournament, Sequence[Entry]], Change],
    ) -> None:
        self.log, self.signing_keys = log, signing_keys
        self._cache = _Cache(log, None, lambda *_: None)
        self._appender = Appender(log, self._cache, TOURNAMENT_STREAM, announce)
        self._people: TTLCache[str, dict[str, Person]] = TTLCache(
            REMEMBERED_FIELDS, REMEMBERED_SECONDS
        )

    def state(self, tournament: str) -> Tournament:
        """The tournament now, as the log has it."""
        return self._cache.load(tournament, None)[0].state

    def state_for(self, tournament: str, caller: Caller) -> Tournament:
        admit_to(state := self.state(tournament), caller)
        return state

    def entries(self, state: Tournament) -> Iterator[Entry]:
        return paced(self.log.all_between(state.id, 1, state.seq))

    def entry(self, state: Tournament, seq: int) -> Entry:
        return next(self.log.all_between(state.id, seq, seq))

    def time_of(self, state: Tournament, seq: int) -> datetime:
        return datetime.fromisoformat(self.entry(state, seq)["at"])

    def people(self, state: Tournament) -> dict[int, Person]:
        """The entrants who have an account that has not been erased."""
        # Nobody can be erased from a tournament until it ends, so until then these may be kept.
        # A repeated request has an earlier `state`, so the log is asked whether it has ended.
        has_ended = state.status == "ended" or self.state(state.id).status == "ended"
        known = {} if has_ended else self._people.setdefault(state.id, {})
        links = {each.number: each.ciphertext for each in state.entrants if each.ciphertext}
        new = [link for link in links.values() if link not in known]
        for start in paced(range(0, len(new), OPENED_AT_ONCE)):
            known.update(self.log.people.open(state.terms.host, new[start:][:OPENED_AT_ONCE]))
        return {number: known[link] for number, link in links.items() if link in known}

    def names(self, state: Tournament) -> dict[int, str]:
        """The names that the record leaves out."""
        return {number: each.name for number, each in self.people(state).items() if each.name}

    def history(self, tournament: str, first: int, last: int) -> list[Line]:
        """A sentence for each of these events. No sentence holds a secret."""
        names = self.names(self.state(tournament))
        lines = record.tell(paced(self.log.between(tournament, 1, last)), names)
        return [line for line in lines if line.seq >= first]

    def create(self, command: CreateTournament, key: IdempotencyKey | None) -> Changed:
        def repeat(answered: Answered) -> Changed:
            done = self._first_answer(HOST, type(command), answered)
            if done.state.terms.host != command.host:
                raise mismatched_key(answered.game)
            return done

        blank = TournamentHead(0, NO_HASH, BLANK, 0)
        attempt = partial(self._append, head=blank, command=command, by=HOST, key=key)
        return self._appender.create(new_tournament_id, key, attempt, repeat)

    def send(
        self,
        tournament: str,
        caller: Caller,
        kind: type[Command],
        intend: Callable[[Tournament], Command],
        key: IdempotencyKey | None,
    ) -> Changed:
        """Carries out a caller's command, which `intend` makes again after each lost race."""
        self.state_for(tournament, caller)
        by = sender_of(caller)
        return self._appender.submit(
            tournament,
            key,
            lambda head, _: self._append(tournament, head, intend(head.state), by, key),
            partial(self._first_answer, by, kind),
        )

    def submit(self, tournament: str, command: Command, by: Sender) -> Changed:
        """Carries out the server's own command."""
        return self._appender.submit(
            tournament,
            None,
            lambda head, _: self._append(tournament, head, command, by, None),
            partial(self._first_answer, by, type(command)),
        )

    def _append(
        self,
        tournament: str,
        head: TournamentHead,
        command: Command,
        by: Sender,
        key: IdempotencyKey | None,
    ) -> Changed | None:
        before, clock_reading = head.state, self.log.database.clock.now()
        envelope = CommandEnvelope(command, by, max(clock_reading, head.at), os.urandom(32).hex())
        if isinstance(command, CreateTournament) and command.levels:  # each is checked whole
            decision = in_pool(decide, before, envelope)
        else:
            decision = decide(before, envelope)
        if isinstance(decision, Refusal):
            raise Problem.of(decision)
        signer = self.signing_keys.current()
        entries = record.seal(tournament, before, envelope, decision, signer, os.urandom)
        after = self._cache.evolved(head, entries)
        if not self._appender.commit(before, after.state, entries, key, clock_reading):
            return None
        self._cache.appended(tournament, after, entries)
        return Changed(after.state, entries)

    def _first_answer(self, by: Sender, kind: type[Command], answered: Answered) -> Changed:
        """The key's row is not authenticated, so the append must be this sender's own command."""
        state = BLANK
        for entries in appends_in(paced(self.log.between(answered.game, 1, answered.last_seq))):
            state, first = record.replay(entries, state), entries[0]
            found = first["seq"], first["by"], first["command"]["type"]
            if found == (answered.first_seq, by, kind.kind()):
                return Changed(state, entries)
        raise mismatched_key(answered.game)
