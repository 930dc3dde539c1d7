"""Changing a game: load, guard, decide, seal, append."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial

from sabacc.commands.create import CreateGame
from sabacc.commands.options import ChangeOptions
from sabacc.engine import decide_as_written
from sabacc.model.proof import Proof
from sabacc.model.refusal import Refusal
from sabacc.model.state import BLANK, State
from sabacc.model.types import Value, replace
from sabacc.play.command import HOST, Command, CommandEnvelope, Sender
from sabacc.record.entries import NO_HASH, Entry
from sabacc.record.names import Names, named_state, no_names
from sabacc.record.proofs import decide_with_proof
from sabacc.record.seal import seal
from sabacc.rulesets import rules_of
from sabacc.rulesets.base import RuleSet
from sabacc.views import legal_actions
from sabacc_api.access.granting import Grants
from sabacc_api.access.grants import spans_host
from sabacc_api.access.tokens import Caller
from sabacc_api.db.changes import Change
from sabacc_api.games.command_limits import counted
from sabacc_api.games.game_state_cache import GameHead, GameStateCache
from sabacc_api.games.guards import Attempt, Guard
from sabacc_api.games.retries import first_answer
from sabacc_api.history.seat_names import SeatNames
from sabacc_api.log.appender import Appender, require_same_request
from sabacc_api.log.event_log import Answered, EventLog, IdempotencyKey
from sabacc_api.log.projection import StreamType
from sabacc_api.log.shared_cache import SharedCache
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.log.state_cache import UnconfirmedState
from sabacc_api.log.stream_ids import new_game_id
from sabacc_api.problems import Problem
from sabacc_api.scheduling.allowance import QuotaKey
from sabacc_api.scheduling.pacing import heavy_if_scripted, heavy_work
from sabacc_api.scheduling.process_pool import in_pool

_UNBORN = GameHead(0, NO_HASH, BLANK, 0, {})


class Intent(Value, frozen=True):
    """A command and its sender, before it has been decided."""

    command: Command
    by: Sender
    seen_seq: int | None = None
    proof: Proof | None = None
    labels: bool = False  # whether a refusal's legal actions have labels


class Appended(Value, frozen=True):
    """One command's entries, and the state after them."""

    game: str
    state: State
    entries: list[Entry]
    names: Names = no_names  # for the reply


class Games:
    def __init__(
        self,
        log: EventLog,
        signing_keys: SigningKeys,
        shared: SharedCache | None,
        grants: Grants,
        guards: Sequence[Guard],
        stream: StreamType[State],
        seat_names: SeatNames,
        announce: Callable[[State, Sequence[Entry]], Change],
    ) -> None:
        """`announce` gives the write that puts an append in the outbox."""
        self.log = log
        self.signing_keys, self._seat_names = signing_keys, seat_names
        self._grants, self._guards = grants, guards
        self.on_append: list[Callable[[Appended], None]] = []  # called after this worker commits
        self.on_load: list[Callable[[Appended], None]] = []  # called with entries newly read
        self._cache = GameStateCache(log, shared, self._loaded)
        self._appender = Appender(log, self._cache, stream, announce)

    def state(self, game: str) -> State:
        """The game now, as the log has it."""
        head, _ = self._cache.load(game, None)
        return head.state

    def last_seen(self, game: str) -> State | None:
        """The game as this worker last saw it, which may be out of date."""
        cached = self._cache.cached(game)
        return cached.state if cached else None

    def quota_key(self, caller: Caller) -> QuotaKey:
        """Whose quota of the worker the caller uses. A game not yet loaded counts as a host."""
        if spans_host(caller):
            return QuotaKey(caller.scope, "", caller)
        state = self.last_seen(caller.scope)
        host = (
            state.table.settings.host if state else self._grants.tournaments.host_of(caller.scope)
        )
        return QuotaKey(host or caller.scope, caller.scope, caller)

    def advance_to(self, game: str, seq: int, hash_prefix: str) -> None:
        """Takes up an event that another worker has committed, if that needs no read."""
        unconfirmed = self._cache.unconfirmed(game, seq)
        if unconfirmed and unconfirmed.head.hash.startswith(hash_prefix):
            self._cache.confirm(game, unconfirmed)

    def rules(self, game: str) -> RuleSet:
        """A game's rule set never changes, so the cache will do."""
        return rules_of(self.last_seen(game) or self.state(game))

    def check_request(self, game: str | None, caller: Caller, key: IdempotencyKey | None) -> None:
        """Raises what `play`, or with no game `create`, would raise whatever the command."""
        if game is None:
            answered = self.log.latest(new_game_id(), 0, key)[1] if key else None
        else:
            head, answered = self._cache.load(game, key)
            self._grants.admit(game, caller, head.state.table)
        if key and answered:
            require_same_request(answered, key)

    def create(self, command: Command, key: IdempotencyKey | None) -> Appended:
        return self._appender.create(
            new_game_id,
            key,
            lambda game: self._append(game, _UNBORN, Intent(command, HOST), key),
            partial(self._repeat, None, command),
        )

    def open(self, game: str, command: CreateGame) -> Appended | None:
        """Creates a game with an id that was drawn for it. Gives None if it lost a race."""
        return self._append(game, _UNBORN, Intent(command, HOST), None)

    def play(
        self,
        game: str,
        caller: Caller,
        command: Command,
        key: IdempotencyKey | None,
        seen_seq: int | None = None,
        proof: Proof | None = None,
        *,
        labels: bool = False,
    ) -> Appended:
        """Carries out a caller's command, if its grant and every guard allow it."""

        def guarded(head: GameHead) -> Intent:
            grant = self._grants.of(game, caller, head.state)
            sender = grant.sender()
            repeats = head.repeats.get((sender, command.kind()), 0)
            attempt = Attempt(grant, head.state, command, repeats, seen_seq)
            for guard in self._guards:
                guard(attempt)
            return Intent(command, sender, seen_seq, proof, labels)

        # A change of options checks every level that is still to come.
        with heavy_work() if type(command) is ChangeOptions else nullcontext():
            return self._submit(game, caller, guarded, key, seen_seq, command)

    def submit(
        self,
        game: str,
        intend: Callable[[State], Intent],
        key: IdempotencyKey | None = None,
        expected_seq: int | None = None,
    ) -> Appended:
        """Carries out the server's own command, which `intend` chooses. No guard is asked."""
        return self._submit(game, None, lambda head: intend(head.state), key, expected_seq)

    def _submit(
        self,
        game: str,
        caller: Caller | None,
        intend: Callable[[GameHead], Intent],
        key: IdempotencyKey | None,
        expected_seq: int | None,
        command: Command | None = None,
    ) -> Appended:
        """Decides and appends what `intend` gives. It is asked again after a lost race.

        If this node has the game at `expected_seq`, it is likely current, and is not read again.
        """
        if expected_seq is not None and (likely := self._cache.unconfirmed(game, expected_seq)):
            # A refusal must not rest on an unconfirmed state, so it is decided again below.
            with suppress(Problem):
                if appended := self._append(game, likely.head, intend(likely.head), key, likely):
                    return appended
        return self._appender.submit(
            game,
            key,
            lambda head, raced: self._append(game, head, intend(head), key, raced=raced),
            partial(self._repeat, caller, command),
            # A token that has been replaced gets no answer again.
            lambda head: self._grants.admit(game, caller, head.state.table) if caller else None,
        )

    def _append(
        self,
        game: str,
        head: GameHead,
        intent: Intent,
        key: IdempotencyKey | None,
        unconfirmed: UnconfirmedState[GameHead] | None = None,
        raced: bool = False,
    ) -> Appended | None:
        before, fresh = head.state, os.urandom(64).hex()
        clock_reading = self.log.database.clock.now()
        now = max(clock_reading, head.at)  # a game's time never runs backwards, though a clock may
        envelope = CommandEnvelope(
            intent.command, intent.by, now, fresh[:64], fresh[64:], intent.seen_seq
        )
        # While the pool decides, the table plays on, so a second try there might never win.
        if _checks_levels(intent, before) and not raced:
            envelope, decision = in_pool(decide_as_written, before, envelope)
        else:
            hash_of = partial(self._hash_of, game, head)
            envelope, decision = decide_with_proof(game, before, envelope, intent.proof, hash_of)
        if isinstance(decision, Refusal):
            illegal = decision.code == "illegal_action"
            named = named_state(before, self._seat_names.of(game, before)) if illegal else before
            instead = legal_actions(named, intent.by, intent.labels) if illegal else None
            raise Problem.of(decision, instead)
        signer, after = self.signing_keys.current(), decision.state
        entries = seal(game, before, head.hash, envelope, decision, signer, os.urandom)
        after = replace(after, head=entries[-1]["hash"])
        if not self._appender.commit(before, after, entries, key, clock_reading):
            return None
        repeats = counted(head.repeats, entries)
        if unconfirmed:
            self._cache.confirm(game, unconfirmed)
        self._cache.appended(
            game, GameHead(after.seq, entries[-1]["hash"], after, now, repeats), entries
        )
        appended = Appended(game, after, entries, self._seat_names.of(game, after))
        for listener in self.on_append:
            listener(appended)
        return appended

    def _hash_of(self, game: str, head: GameHead, seq: int) -> str:
        if seq == head.state.seq:
            return head.hash
        # The event is missing only if the database was restored since the head was read.
        return next((str(entry["hash"]) for entry in self.log.between(game, seq, seq)), NO_HASH)

    def _loaded(self, game: str, head: GameHead, entries: list[Entry]) -> None:
        for listener in self.on_load:
            listener(Appended(game, head.state, entries))

    def _repeat(
        self, caller: Caller | None, command: Command | None, answered: Answered
    ) -> Appended:
        game = answered.game
        with heavy_if_scripted(self.last_seen(game) or self.state(game), refusable=False):
            state, entries = first_answer(self.log, answered, caller, command)
        return Appended(game, state, entries, self._seat_names.of(game))


def _checks_levels(intent: Intent, before: State) -> bool:
    """Whether it is a host's command that checks a list of levels, which can take long."""
    command = intent.command
    if type(command) is CreateGame:
        # Levels of plain numbers are quick, and a round must not wait for an audit in the pool.
        values = (value for level in command.levels for value in level.options.values())
        is_quick = command.tournament and all(type(value) is int for value in values)
        return bool(command.levels) and not is_quick
    unsigned_by_host = intent.by == HOST and intent.proof is None
    return type(command) is ChangeOptions and unsigned_by_host and bool(before.table.levels)
