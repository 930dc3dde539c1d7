"""The chips check: it keeps its own balances from the entries, without the engine's arithmetic."""

from collections import Counter, deque
from functools import cache
from typing import Any

from sabacc.audit.findings import CheckFailure, Findings, quoted
from sabacc.events.base import ChipsMoved
from sabacc.model.table import MOST_WITHDRAWABLE
from sabacc.record.entries import Entry
from sabacc.rulesets import EVENTS, RULESETS

# A seat's number stands for its stack.
Account = int | str


class _Unbalanced(Exception):
    pass


class ChipsCheck:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.following = False
        self.dealt = False
        self.seated: set[int] = set()
        self.failures: list[CheckFailure] = []  # in the append that is being read
        self.balances: dict[Account, int] = {}
        self.opening: dict[Account, int] = {}  # the balances in use as the hand began
        self.paid: Counter[Account] = Counter()  # in this hand
        self.received: Counter[Account] = Counter()
        self.last_hand = self.paid, self.received  # the totals of the last finished hand
        self.chips_leave_play = False
        # What each of the latest hands added to each account, in case it is withdrawn.
        self.gains: deque[dict[Account, int]] = deque(maxlen=MOST_WITHDRAWABLE)

    @property
    def pot_has_takers(self) -> bool:
        """Whether anyone can get the sabacc pot. A starting pot may find nobody (HOU-29)."""
        return self.dealt or bool(self.seated)

    def feed(self, entry: Entry) -> None:
        kind = entry["type"]
        try:
            if kind in ("game_created", "hand_started"):
                self._open(entry["data"])
            elif self.following and (accounts := _accounts(kind)):
                self._transfer(kind, entry["data"], *accounts)
            elif self.following:
                self._apply_other(kind, entry["data"])
        except _Unbalanced as problem:
            self.failures.append(CheckFailure("chips", entry, str(problem)))
            self.following = False
        except (LookupError, TypeError, ValueError):
            self.lose_track(entry["seq"])
        if not self.following:
            self.lose_track(entry["seq"])

    def end_append(self) -> None:
        for failure in self.failures:
            self.findings.add(failure)
        self.failures.clear()

    def excuse_append(self) -> None:
        """A later release wrote the append, and may move chips in ways that this one lacks."""
        self.failures.clear()
        self.following = False

    def lose_track(self, seq: int) -> None:
        """Stops checking chips until the next hand, whose first event gives every balance."""
        self.following = False
        self.gains.clear()
        message = f"The chips could not be followed from event {seq} to the next hand."
        self.findings.skip("lost", seq, message, "chips")

    def _open(self, data: dict[str, Any]) -> None:
        table = data["table"]
        stacks = [_chips(seat["stack"]) for seat in table["seats"]]
        if self.following:
            self._check_balances(stacks, table["sabacc_pot"])
        self.balances = {"hand_pot": 0, "sabacc_pot": _chips(table["sabacc_pot"])}
        self.balances.update(enumerate(stacks))
        used = ("hand_pot", "sabacc_pot", *data.get("dealt_in", ()))
        self.opening = {account: self.balances[account] for account in used}
        self.paid, self.received = Counter(), Counter()
        self.dealt = "dealt_in" in data
        self.seated = {number for number, seat in enumerate(table["seats"]) if "player" in seat}
        rules = RULESETS.get(table["settings"]["ruleset"])
        self.chips_leave_play = rules is not None and rules.chips_leave_play
        self.following = True

    def _transfer(self, kind: str, data: dict[str, Any], source: str, target: str) -> None:
        seat, chips = _seat(data["seat"]), data["chips"]
        self._move(
            seat if source == "stack" else source, seat if target == "stack" else target, chips
        )
        if kind == "player_left":
            self.seated.discard(seat)
            _expect(f"the stack that seat {seat} leaves behind", 0, self.balances[seat])

    def _apply_other(self, kind: str, data: dict[str, Any]) -> None:
        if kind in ("seat_opened", "player_seated"):
            self.balances.setdefault(_seat(data["seat"]), 0)
            if kind == "player_seated":
                self.seated.add(data["seat"])
        elif kind == "pot_forfeited":
            self._move("hand_pot", "sabacc_pot", data["chips"])
        elif kind == "transfer_settled":
            transfer = data["transfer"]
            self._move(_seat(transfer["from"]), _seat(transfer["to"]), data["paid"])
            _expect("what is still owed", transfer["chips"] - data["paid"], _chips(data["owed"]))
        elif kind == "hand_voided":
            self._set_balances(self.opening)
        elif kind == "stacks_counted":
            self._count(self._stated(data))
        elif kind == "report_withdrawn":
            self._withdraw(self._stated(data))
            self.dealt = "standing" in data
        elif kind == "hand_ended":
            result = data["result"]
            self.last_hand = self.paid.copy(), self.received.copy()
            self._check_balances(result["stacks"], result["sabacc_pot"])
            for seat, stack in enumerate(result["stacks"]):
                net = stack - self.opening.get(seat, stack)
                _expect(f"the gain of seat {seat}", net, result["net"][seat])
            self.gains.append({a: self.balances[a] - was for a, was in self.opening.items()})
        elif kind == "game_ended" and self.pot_has_takers:
            _expect("what is left in the sabacc pot", 0, self.balances["sabacc_pot"])

    def _stated(self, data: dict[str, Any]) -> dict[Account, int]:
        _expect("the number of seats", len(self.balances) - 2, len(data["stacks"]))
        stated: dict[Account, int] = dict(enumerate(map(_chips, data["stacks"])))
        return stated | {"sabacc_pot": _chips(data["sabacc_pot"])}

    def _count(self, counted: dict[Account, int]) -> None:
        in_play, total = sum(self.balances.values()), sum(counted.values())
        if total > in_play or not self.chips_leave_play:
            _expect("the sum of the counted chips", in_play, total)
        self._set_balances(counted)

    def _withdraw(self, left: dict[Account, int]) -> None:
        """The audit of one hand may not have seen the hand that is withdrawn."""
        if self.gains:
            gains = self.gains.pop()
            for account, balance in left.items():
                name = "the sabacc pot" if account == "sabacc_pot" else f"seat {account}'s stack"
                _expect(name, self.balances[account] - gains.get(account, 0), balance)
        self.balances.update(left)

    def _set_balances(self, balances: dict[Account, int]) -> None:
        for account, balance in balances.items():
            change = balance - self.balances[account]
            (self.received if change > 0 else self.paid)[account] += abs(change)
        self.balances.update(balances)

    def _move(self, source: Account, target: Account, amount: Any) -> None:
        chips = _chips(amount)
        if source != "outside":
            if chips > (held := self.balances[source]):
                name = f"seat {source}" if isinstance(source, int) else f"the {source}"
                raise _Unbalanced(f"{chips:,} leaves {name.replace('_', ' ')}, which has {held:,}")
            self.balances[source] -= chips
        if target != "outside":
            self.balances[target] += chips
        self.paid[source] += chips
        self.received[target] += chips

    def _check_balances(self, stacks: list[int], sabacc_pot: int) -> None:
        _expect("what is left in the hand pot", 0, self.balances["hand_pot"])
        _expect("the number of seats", len(self.balances) - 2, len(stacks))
        for seat, stack in enumerate(stacks):
            _expect(f"the stack of seat {seat}", self.balances[seat], stack)
        _expect("the sabacc pot", self.balances["sabacc_pot"], sabacc_pot)


@cache
def _accounts(kind: str) -> tuple[str, str] | None:
    """The accounts that this event moves chips from and to. Raises KeyError if it is unknown."""
    event = EVENTS[kind]
    return (event.SOURCE, event.TARGET) if issubclass(event, ChipsMoved) else None


def _expect(what: str, expected: int, recorded: Any) -> None:
    if expected != recorded:
        raise _Unbalanced(
            f"{what} should be {expected}, but the record makes it {quoted(recorded)}"
        )


def _chips(amount: Any) -> int:
    if type(amount) is not int or not 0 <= amount <= 2**53:
        raise _Unbalanced(f"{quoted(amount)} is not a number of chips")
    return amount


def _seat(number: Any) -> int:
    if type(number) is not int or not 0 <= number < 8:
        raise _Unbalanced(f"{quoted(number)} is not a seat")
    return number
