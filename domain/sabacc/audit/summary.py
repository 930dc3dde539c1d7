"""The report's account of each audited hand, made from its public events alone."""

from collections import Counter, deque
from contextlib import suppress
from typing import Final

from sabacc.audit.chips_check import ChipsCheck
from sabacc.audit.findings import LONGEST_MESSAGE, Findings, shortened
from sabacc.audit.report import HandAccount, ReclaimedSeat, ReplacedSeed, SeatAccount, Stirring
from sabacc.events.base import Event
from sabacc.events.game import GameCreated, HandEnded, HandStarted, SeedReplaced
from sabacc.events.narrator import seat_label
from sabacc.events.reports import ReportWithdrawn
from sabacc.events.seats import SeatReclaimed
from sabacc.model.state import State
from sabacc.model.table import Result, Table
from sabacc.record.entries import Entry
from sabacc.record.names import Names, named_state
from sabacc.rulesets import rules_of

MOST_LISTED: Final = 100

_TOLD: Final = frozenset(
    (GameCreated, HandStarted, HandEnded, SeedReplaced, SeatReclaimed, ReportWithdrawn)
)


class Summary:
    def __init__(
        self, findings: Findings, hand: int | None, chips: ChipsCheck, names: Names
    ) -> None:
        self._names = names
        self.findings = findings
        self.hand = hand
        self.chips = chips
        self.scripted = self.real_cards = False
        self.withdrawn_hands: deque[int] = deque(maxlen=MOST_LISTED)
        self.hands: deque[HandAccount] = deque(maxlen=MOST_LISTED)
        self.entropy: deque[Stirring] = deque(maxlen=MOST_LISTED)
        self.replaced_seeds: deque[ReplacedSeed] = deque(maxlen=MOST_LISTED)
        self.voided_hands: deque[int] = deque(maxlen=MOST_LISTED)
        self.reclaimed_seats: deque[ReclaimedSeat] = deque(maxlen=MOST_LISTED)
        self._reclaimed: dict[int, str | None] = {}  # the player last listed in each seat
        self.counts: Counter[str] = Counter()

    def note(self, entry: Entry, event: Event, after: State) -> None:
        if type(event) not in _TOLD:
            return
        after, hand = named_state(after, self._names), after.table.hand
        if after.table.settings.scripted:
            self.scripted = True
            message = "The game is scripted: its host chose cards, dice or picks."
            self.findings.skip("scripted", entry["seq"], message, "shuffle")
        if after.table.settings.real_cards:
            self.real_cards = True
            message = "People dealt these cards and reported them, so no shuffle can be checked."
            self.findings.skip("real", entry["seq"], message, "shuffle")
        if isinstance(event, ReportWithdrawn) and self.hand in (None, event.hand):
            self.withdrawn_hands.append(event.hand)
        if isinstance(event, HandStarted | SeatReclaimed) and self.hand in (None, hand):
            self._note_reclaimed(entry["seq"], after.table)
        if isinstance(event, SeedReplaced):
            if self.hand in (None, hand + 1):
                self.counts["replaced_seeds"] += 1
                self.replaced_seeds.append(ReplacedSeed(entry["seq"], hand + 1))
        elif self.hand not in (None, hand):
            return
        elif isinstance(event, HandStarted) and event.entropy:
            self.counts["entropy"] += 1
            self.entropy.append(Stirring(hand, tuple(added.seat for added in event.entropy[:8])))
        elif isinstance(event, HandEnded):
            self.counts["hands"] += 1
            if event.result.outcome == "void":
                self.counts["voided_hands"] += 1
                self.voided_hands.append(hand)
            # A forged result that could not be decided again may make no sense.
            with suppress(LookupError, ValueError):
                self.hands.append(self._account(event.result, after))

    def _note_reclaimed(self, seq: int, table: Table) -> None:
        for number, seat in enumerate(table.seats[:8]):
            if table.reclaimed(number) and self._reclaimed.get(number) != seat.player:
                self._reclaimed[number] = seat.player
                self.counts["reclaimed_seats"] += 1
                player, name = shortened(seat.player or ""), shortened(seat_label(table, number))
                self.reclaimed_seats.append(ReclaimedSeat(seq, number, player, name))

    def _account(self, result: Result, state: State) -> HandAccount:
        paid, received = self.chips.last_hand
        seats = tuple(
            SeatAccount(
                seat,
                shortened(seat_label(state.table, seat)),
                paid[seat],
                received[seat],
                result.net[seat],
                result.stacks[seat],
            )
            for seat in sorted(result.dealt_in[:8])
        )
        explanation = shortened(
            rules_of(state).wording.narrator(state).result(result), 2 * LONGEST_MESSAGE
        )
        rule = shortened(result.rule)
        return HandAccount(
            result.hand, result.outcome, result.winners[:8], rule, explanation, seats
        )
