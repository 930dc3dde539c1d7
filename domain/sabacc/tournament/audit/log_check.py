"""A tournament's own log: its chain and signatures, and every command decided again."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final, NamedTuple

import msgspec

from sabacc.audit import Export, later_release
from sabacc.audit.chain_check import ChainCheck
from sabacc.audit.findings import CheckFailure, Findings, quoted
from sabacc.audit.report import Check
from sabacc.audit.signatures_check import SignaturesCheck
from sabacc.model.canonical import canonical
from sabacc.model.misfit import misfit
from sabacc.model.options import UnknownOption
from sabacc.model.refusal import Refusal
from sabacc.model.types import HIDDEN, Hidden
from sabacc.record.entries import Entry, PublicKey, Receipt
from sabacc.record.export import Manifest, manifest_statement
from sabacc.record.names import names_statement
from sabacc.rulesets import RULESETS
from sabacc.tournament import record
from sabacc.tournament.engine import COMMANDS, decide
from sabacc.tournament.events import EVENTS
from sabacc.tournament.state import BLANK, Tournament

# The check that a wrong field of an event fails. Any other fails `rules`.
_CHECK_OF: Final[dict[str, Check]] = {"seed": "shuffle", "entrants": "shuffle", "stacks": "chips"}
_is_seed = re.compile(r"[0-9a-f]{64}").fullmatch


class PlayedRound(NamedTuple):
    """The tournament as a round was drawn, and as it closed or as the log ends."""

    drawn: Tournament
    latest: Tournament
    named_by_host: bool


class LogCheck:
    """Decides nothing more after the first difference, since what follows cannot be relied on."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.state = BLANK
        self.following = True
        self.rounds: list[PlayedRound] = []
        self.closed_at: dict[str, int] = {}  # by game, the seq of its `table_closed`
        self.replaced_seeds = 0
        self.withdrawn_by_host: list[int] = []
        self.withdrew_themselves: set[int] = set()
        self.chain = ChainCheck(findings, None, None, False, True, "tournament_created")

    def run(self, own: Export, trusted: Iterable[PublicKey], receipts: Iterable[Receipt]) -> None:
        signatures = SignaturesCheck(self.findings, trusted, own.keys, receipts)
        append: list[Entry] = []
        for given in own.events:
            if (entry := self.chain.admit(given)) is None:
                signatures.lose_track(self.chain.last_seq + 1)
                self._stop(self.chain.last_seq + 1)
                continue
            signatures.feed(entry)
            if "command" in entry:
                self._follow(append)
                append = []
            append.append(entry)
        self._follow(append)
        self.chain.finish(None)
        self._check_manifest(own.manifest, signatures)
        if own.names and self.chain.last:
            statement = names_statement(self.chain.last["hash"], own.names.holders)
            signatures.check(
                self.chain.last_seq, "The list of names", statement, own.names.signature
            )
        signatures.finish(whole_game=True)

    def _check_manifest(self, written: Any, signatures: SignaturesCheck) -> None:
        end, last = self.chain.last_seq, self.chain.last or {}
        try:
            manifest = msgspec.convert(written, Manifest)
        except msgspec.ValidationError:
            message = "The export has no proper manifest, so nothing shows that it is complete."
            self.findings.fail("signatures", end, message)
            return
        signatures.check(end, "The manifest", manifest_statement(written), manifest.signature)
        if (manifest.game, manifest.head) != (last.get("game"), last.get("hash")):
            message = f"The manifest is for a log that ends at event {manifest.last_seq}"
            self.findings.fail("signatures", end, f"{message}, and this is not that log.")

    def _stop(self, seq: int) -> None:
        self.following = False
        message = f"The tournament could not be followed from event {seq}."
        self.findings.skip("lost", seq, message, "shuffle", "rules", "chips")

    def _follow(self, append: list[Entry]) -> None:
        if not (append and self.following):
            return
        try:
            self._decide(append)
        except Exception as error:  # whatever a forgery breaks, it must not break the audit
            if newer := next((entry for entry in append if _unknown_in(entry)), None):
                message = later_release.advice(newer, _unknown_in(newer) or "")
                self.findings.skip("newer", newer["seq"], message, "shuffle", "rules", "chips")
                self.following = False
                return
            unforeseen = CheckFailure("rules", append[0], "no command leads to it")
            failure = error if isinstance(error, CheckFailure) else unforeseen
            self.findings.add(failure)
            self._stop(failure.finding.seq)
        else:
            self.state = record.replay(append, self.state)
            self._note(append[0])

    def _decide(self, append: list[Entry]) -> None:
        first, envelope = append[0], record.read_envelope(append)
        seed = envelope.seed
        if seed != HIDDEN and (not _is_seed(seed) or seed == self.state.next_seed):
            raise CheckFailure("shuffle", first, "its seed is not 64 fresh hex digits")
        try:
            decision = decide(self.state, envelope)
        except Hidden:
            raise CheckFailure("shuffle", first, "the seed of its draw is withheld") from None
        if isinstance(decision, Refusal):
            refused = f"the rules refuse {envelope.command.kind()} by {quoted(envelope.by)}"
            problem = f"{refused}, but it was accepted: {decision.message}"
            raise CheckFailure("rules", first, problem.removesuffix("."))
        drafts = msgspec.json.decode(canonical(record.draft(self.state, envelope, decision)))
        for expected, entry in zip(drafts, append, strict=False):
            _compare(expected, entry)
        if len(append) > len(drafts):
            raise CheckFailure("rules", append[len(drafts)], "the rules do not lead to it")
        if len(append) < len(drafts):
            problem = f"the rules go on to {drafts[len(append)]['type']}, but the append ends here"
            raise CheckFailure("rules", append[-1], problem)

    def _note(self, first: Entry) -> None:
        state, data = self.state, first["data"]
        match first["type"]:
            case "round_started":
                self.rounds.append(PlayedRound(state, state, data["seated_by"] == "host"))
            case "table_closed":
                self.closed_at[data["game"]] = first["seq"]
                self.rounds[-1] = self.rounds[-1]._replace(latest=state)
            case "draw_seed_replaced":
                self.replaced_seeds += 1
            case "entrant_withdrew" if first["by"] == "host":
                self.withdrawn_by_host.append(data["entrant"])
            case "entrant_withdrew":
                self.withdrew_themselves.add(data["entrant"])


def _compare(expected: Entry, entry: Entry) -> None:
    """Raises CheckFailure at the first part of an entry that is not as the rules make it."""
    unsalted = [
        {name: part for name, part in secret.items() if name not in ("salt", "commit")}
        for secret in entry["secrets"]
    ]
    recorded = entry | {"secrets": unsalted}
    data, wanted = entry["data"], expected["data"]
    parts = [("type", expected["type"], entry["type"])]
    parts += [(name, wanted.get(name), data.get(name)) for name in sorted(wanted | data)]
    parts += [(name, expected.get(name), recorded.get(name)) for name in (*expected, "command")]
    for name, should_be, found in parts:
        if canonical(should_be) != canonical(found):
            problem = (
                f"its {name} should be {quoted(should_be)}, but the record has {quoted(found)}"
            )
            raise CheckFailure(_CHECK_OF.get(name, "rules"), entry, problem)


def _unknown_in(entry: Entry) -> str | None:
    """What only a later release could have written in an entry, if anything."""
    if entry["type"] not in EVENTS:
        return f"the event {quoted(entry['type'])}"
    command = entry.get("command", {}).get("type")
    if isinstance(command, str) and command not in (*COMMANDS, "create_tournament"):
        return f"the command {quoted(command)}"
    # An entry that is broken in any other way is no sign of a later release.
    with suppress(Exception):
        fields = entry["data"] | ({"secrets": entry["secrets"]} if entry["secrets"] else {})
        if wrong := misfit(EVENTS[entry["type"]], fields):
            new = wrong.cause in ("unknown field", "unknown choice")
            return f"a new field or choice at {quoted(wrong.path[-1])}" if new else None
        return _unknown_rules(entry["data"]["terms"])
    return None


def _unknown_rules(terms: dict[str, Any]) -> str | None:
    if (rules := RULESETS.get(terms["ruleset"])) is None:
        return f"the rule set {quoted(terms['ruleset'])}"
    if terms["rules_version"] > rules.version:
        return f"version {terms['rules_version']} of the rules"
    try:
        rules.pin(terms["options"])
    except UnknownOption as error:
        return f"a new option or choice at {quoted(error.field)}"
    return None
