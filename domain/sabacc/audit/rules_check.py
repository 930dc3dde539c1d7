"""The rules and shuffle checks: every command is decided again, from the seed that was promised."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec

from sabacc.audit import later_release
from sabacc.audit.appends import Append
from sabacc.audit.findings import CheckFailure, Findings, quoted
from sabacc.audit.rerun import Replay, Rerun
from sabacc.engine import Decision, commands_of, decide
from sabacc.events.base import Event
from sabacc.model import timestamps
from sabacc.model.cards import without
from sabacc.model.refusal import Invalid, Refusal
from sabacc.model.state import BLANK, State
from sabacc.model.types import HIDDEN, Hidden
from sabacc.play.command import FORMER_PLAYER, CommandEnvelope, Deal, Play
from sabacc.play.option_changes import checked_levels
from sabacc.play.turn_loop import open_hand
from sabacc.record.codec import HOLD_A_SEED, blank_before, read_envelope
from sabacc.record.entries import Entry
from sabacc.record.proofs import PROOF_EVENT
from sabacc.rulesets import rules_of

STALE_SEED = "the new seed is not fresh: it repeats the one before"

_player_number = re.compile(r"p([1-9][0-9]{0,15})").fullmatch


class RulesCheck:
    """Decides each append again. If one `hand` is audited, the one before is only applied."""

    def __init__(
        self,
        findings: Findings,
        hand: int | None,
        on_event: Callable[[Entry, Event, State], None],
        on_unknown: Callable[[], None],
        from_elsewhere: bool,
    ) -> None:
        self.on_unknown = on_unknown
        self.from_elsewhere = from_elsewhere
        self.findings = findings
        self.hand = hand
        self.replay = Replay(on_event)
        self.following = False
        self.append = Append()

    def feed(self, entry: Entry, weight: int) -> None:
        if "command" in entry:
            self._flush()
        self.append.add(entry, weight)

    def finish(self) -> None:
        self._flush()
        state = self.replay.state
        if self.hand is not None and state.hand is not None and self.following:
            message = f"Hand {state.table.hand} is still in play."
            self.findings.skip("live", state.seq, message, "rules")

    def lose_track(self, seq: int) -> None:
        """Nothing more is decided until the next hand, whose first event has the whole table."""
        self.following = False
        self.append = Append()
        message = f"Play could not be followed from event {seq} to the next hand."
        self.findings.skip("lost", seq, message, "shuffle", "rules")

    def _flush(self) -> None:
        entries, self.append = self.append, Append()
        if not entries:
            return
        try:
            self._judge(entries)
        except Exception as error:  # whatever a forgery breaks, it must not break the audit
            if self.from_elsewhere and (unknown := later_release.first_unknown(entries)):
                self._leave_to_a_later_release(*unknown)
            else:
                problem = "the rules can make no sense of this append"
                unforeseen = CheckFailure("rules", entries[0], problem)
                failure = error if isinstance(error, CheckFailure) else unforeseen
                self.findings.add(failure)
                self.lose_track(failure.finding.seq)
        self.replay.entries = Append()

    def _leave_to_a_later_release(self, entry: Entry, unknown: str) -> None:
        self.following = False
        message = later_release.advice(entry, unknown)
        self.findings.skip("newer", entry["seq"], message, "shuffle", "rules", "chips")
        self.on_unknown()

    def _judge(self, entries: Append) -> None:
        first, replay = entries[0], self.replay
        if first["type"] in HOLD_A_SEED and (
            unknown := later_release.unknown_rules(first, not self.following)
        ):
            self._leave_to_a_later_release(first, unknown)
            return
        joining = not self.following and first["type"] == "hand_started"
        if not self.following:
            if not joining and first["type"] != "game_created":
                if ("rules", "newer") not in self.findings.reasons:
                    self.lose_track(first["seq"])
                return
            replay.state = blank_before(first) if joining else BLANK
            self.following = True
        replay.begin(entries)
        in_scope = self.hand is None or max(first["hand"], replay.state.table.hand) >= self.hand
        if joining:
            if in_scope:
                message = f"What came before hand {first['hand']} could not be followed."
                self.findings.skip("joined", first["seq"], message, "shuffle", "rules")
            replay.fold()
            self._check_joined(first)
            if in_scope:
                self._check_opening()
        elif in_scope or self._shapes_the_next_deal(first):
            replay.check_limits(replay.state, first)
            if not self._decide(first):
                self._report_undecided(first, in_scope)
        while replay.done < len(entries):
            replay.fold()

    def _shapes_the_next_deal(self, first: Entry) -> bool:
        return self.replay.state.hand is None or first["type"] in (*HOLD_A_SEED, "entropy_added")

    def _decide(self, first: Entry) -> bool:
        """Decides the append's command again. Returns whether all of it could be checked."""
        replay = self.replay
        envelope = self._read_envelope(first)
        if envelope is None:
            return False
        try:
            if replay.unseen:
                replay.look_ahead()
            outcome = self._rerun(envelope, first)
        except CheckFailure:
            raise
        except Hidden:
            return False
        except Exception:  # a forged table can break the rules in any way, and so can "?"
            if replay.unseen:
                return False
            entry = replay.entries[min(replay.done, len(replay.entries) - 1)]
            raise CheckFailure(
                "rules", entry, "the rules cannot lead here from the table"
            ) from None
        if isinstance(outcome, Refusal):
            player = self._naming_player(envelope) if outcome.code == "illegal_action" else None
            if player and player in replay.unseen:
                return False  # perhaps only because the seat's cards are closed
            refused = f"{envelope.command.kind()} by {quoted(envelope.by)}"
            problem = f"the rules refuse {refused}, but it was accepted: {outcome.message}"
            raise CheckFailure("rules", first, problem.removesuffix("."))
        # A proof is not decided. The signatures check judges it.
        if replay.done < len(replay.entries) - (replay.entries[-1]["type"] == PROOF_EVENT):
            problem = f"the command is complete at event {replay.state.seq}, so expected no more"
            raise CheckFailure("rules", replay.upcoming(), problem)
        return not (replay.guessed or replay.blind)

    def _rerun(self, envelope: CommandEnvelope, first: Entry) -> Decision | Refusal:
        """Runs `decide`. If the play spends a hidden token, the seat is assumed to have held it."""
        replay, state = self.replay, self.replay.state
        try:
            return decide(state, envelope, partial(Rerun, replay))
        except Hidden:
            kept = state.kept.get(self._naming_player(envelope) or "", ())
            if replay.done or replay.unseen or HIDDEN not in kept:
                raise
        seat, fields = int(envelope.by), msgspec.structs.astuple(envelope.command)
        spent = next(field for field in fields if isinstance(field, str))
        replay.state = state.with_kept(seat, (*without(kept, HIDDEN), spent))
        message = (
            f"That seat {seat} held {quoted(spent)} at event {first['seq']} can be checked only"
            " when the game has ended and its secrets are open."
        )
        self.findings.skip("kept", first["seq"], message, "rules")
        return decide(replay.state, envelope, partial(Rerun, replay))

    def _read_envelope(self, first: Entry) -> CommandEnvelope | None:
        """The append's command, or None if its fields are hidden from this reader."""
        state = self.replay.state
        try:
            envelope = read_envelope(state, first)
        except Hidden:
            self._check_closed_command(first)
            return None
        except Exception:  # a forged command can break its decoding in any way
            if "command" not in first:
                raise CheckFailure(
                    "rules", first, "it begins an append, but has no command"
                ) from None
            self.replay.fold()  # raises a more exact failure if the event itself is wrong
            command = f"{quoted(first['command'])} at {quoted(first['at'])}"
            raise CheckFailure(
                "rules", first, f"no command such as {command} leads to it"
            ) from None
        if envelope.role == FORMER_PLAYER:
            number = _player_number(str(envelope.by))
            if not number or int(number[1]) > state.table.players:
                raise CheckFailure(
                    "rules", first, f"its sender, {quoted(envelope.by)}, never played here"
                )
        if envelope.rules_version is not None and envelope.rules_version < 1:
            raise CheckFailure(
                "rules", first, f"the rules have no version {envelope.rules_version}"
            )
        used = (state.next_seed, state.hand and state.hand.chance.seed)
        if envelope.seed != HIDDEN and envelope.seed in used:
            raise CheckFailure("shuffle", first, STALE_SEED)
        return envelope

    def _check_closed_command(self, first: Entry) -> None:
        state, kind = self.replay.state, first["command"].get("type")
        command = commands_of(rules_of(state)).get(str(kind)) if state.table.seats else None
        if command is None or not command.SECRET:
            raise CheckFailure("rules", first, f"{quoted(kind)} is not a command that has a secret")
        if issubclass(command, Play) and first["by"] != state.turn:
            problem = f"it is the turn of seat {state.turn}, but {quoted(first['by'])} played"
            raise CheckFailure("rules", first, problem)

    def _naming_player(self, envelope: CommandEnvelope) -> str | None:
        """Who made this play, if it names a card or anything else that may be secret."""
        if not isinstance(envelope.by, int) or not isinstance(envelope.command, Play):
            return None
        if not any(isinstance(f, str | tuple) for f in msgspec.structs.astuple(envelope.command)):
            return None
        return self.replay.state.table.seats[envelope.by].player

    def _report_undecided(self, first: Entry, in_scope: bool) -> None:
        """Reports an append that was not decided again: a failure, unless a secret prevented it."""
        replay, seq, hand = self.replay, first["seq"], first["hand"]
        if not (replay.unseen or replay.game_closed):
            entry = replay.guessed or replay.entries[min(replay.done, len(replay.entries) - 1)]
            raise CheckFailure(
                "rules", entry, "it leaves a value unknown, though no secret is closed"
            )
        if not in_scope:
            return
        if replay.unseen:
            message = f"Hand {hand} has secrets that are not open to this viewer."
            self.findings.skip("hand", seq, message, "shuffle", "rules")
        else:
            message = f"Event {seq} depends on a secret that is not open to this viewer."
            self.findings.skip("secret", seq, message, "shuffle", "rules")

    def _check_joined(self, first: Entry) -> None:
        """Checks a hand's first event by itself, when the events before it are not known."""
        state = self.replay.state
        if HIDDEN != state.next_seed == state.live_hand.chance.seed:
            raise CheckFailure("shuffle", first, STALE_SEED)
        if state.table.changed_options is not None:
            raise CheckFailure("rules", first, "a deal leaves no change of options waiting")
        try:
            rules, version = rules_of(state), state.rules_version
            checked_levels(rules, rules.pin(state.options, version), state.table.levels, version)
        except Invalid as invalid:
            problem = f"no game has such options: {quoted(str(invalid))}"
            raise CheckFailure("rules", first, problem) from None

    def _check_opening(self) -> None:
        """Decides a joined hand's antes, shuffle and deal again, from its first event's table."""
        replay, first = self.replay, self.replay.entries[0]
        if replay.unseen or replay.state.table.settings.real_cards:
            return
        envelope = CommandEnvelope(Deal(), first["by"], timestamps.from_text(first["at"]))
        with suppress(Hidden):
            open_hand(rules_of(replay.state), Rerun(replay, replay.state, envelope))
