"""What the checks write down as they go: faults, and what they could not check."""

import json
from collections import Counter
from typing import Any, Final, Literal, get_args

from sabacc.audit.report import Check, CheckResult, Checks, Finding, Reason
from sabacc.record.entries import Entry

MAX_FINDINGS_PER_CHECK: Final = 10
LONGEST_MESSAGE: Final = 600
LONGEST_QUOTE: Final = 100


class CheckFailure(Exception):
    """Something in the record is wrong."""

    def __init__(self, check: Check, entry: Entry, problem: str) -> None:
        self.finding = Finding(entry["seq"], check, f"{named(entry)}: {problem}.")


class Findings:
    def __init__(self) -> None:
        self.failures: list[Finding] = []
        self.reasons: dict[tuple[Check, str], Reason] = {}
        self._faults: Counter[Check] = Counter()

    def fail(self, check: Check, seq: int, message: str) -> None:
        self._faults[check] += 1
        if self._faults[check] <= MAX_FINDINGS_PER_CHECK:
            self.failures.append(Finding(seq, check, shortened(message, LONGEST_MESSAGE)))

    def add(self, fault: CheckFailure) -> None:
        self.fail(fault.finding.check, fault.finding.seq, fault.finding.message)

    def skip(self, cause: str, seq: int, message: str, *checks: Check) -> None:
        """Notes that these checks are incomplete. Each cause is reported only once."""
        for check in checks:
            if (check, cause) not in self.reasons:
                self.reasons[check, cause] = Reason(seq, check, message)

    def checks(self) -> Checks:
        return Checks(*map(self._result, get_args(Check)))

    def verdict(self) -> Literal["verified", "partly_verified", "failed"]:
        return "failed" if self.failures else "partly_verified" if self.reasons else "verified"

    def in_order(self) -> tuple[Finding, ...]:
        return tuple(sorted(self.failures, key=lambda finding: finding.seq))

    def standing_reasons(self) -> tuple[Reason, ...]:
        """Those of the checks that have not failed."""
        return tuple(reason for reason in self.reasons.values() if not self._faults[reason.check])

    def _result(self, check: Check) -> CheckResult:
        if self._faults[check]:
            return "failed"
        return "not_checked" if any(check == short for short, _ in self.reasons) else "passed"


def shortened(text: str, longest: int = LONGEST_QUOTE) -> str:
    return text if len(text) <= longest else text[: longest - 3] + "..."


def quoted(value: Any) -> str:
    """A value from the record, short, and safe to print whatever it holds."""
    return shortened(json.dumps(value))


def named(entry: Entry) -> str:
    return f"Event {entry['seq']} ({quoted(entry['type'])[1:-1]})"
