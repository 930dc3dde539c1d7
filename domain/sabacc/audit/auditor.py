"""The five checks, run together in one pass over a record."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import msgspec

from sabacc.audit.chain_check import ChainCheck
from sabacc.audit.chips_check import ChipsCheck
from sabacc.audit.findings import Findings
from sabacc.audit.limits import weight
from sabacc.audit.manifest_check import ManifestCheck
from sabacc.audit.proofs_check import ProofsCheck
from sabacc.audit.reader import Export, SeatKey
from sabacc.audit.report import Counts, Report
from sabacc.audit.rules_check import RulesCheck
from sabacc.audit.signatures_check import SignaturesCheck
from sabacc.audit.strict_json import Unreadable
from sabacc.audit.summary import Summary
from sabacc.model.state import State
from sabacc.record.entries import Entry, PublicKey, Receipt, key_id
from sabacc.record.names import names_statement


class Auditor:
    """Feed it a game's entries, or those of one `hand`, in order. Then ask for the report, once.

    `game` and `last_seq` are what the caller knows from elsewhere. `stored` entries are the
    database's own bytes. Each of `player_keys` must be a seat's, as must `seat_key`.
    """

    def __init__(
        self,
        trusted: Iterable[PublicKey],
        *,
        hand: int | None = None,
        game: str | None = None,
        last_seq: int | None = None,
        stored: bool = False,
        receipts: Iterable[Receipt] = (),
        player_keys: Iterable[str] = (),
        seat_key: SeatKey | None = None,
        export: Export | None = None,
        names: Mapping[str, str] | None = None,
    ) -> None:
        self._exported_names = export.names if export else None
        self._names = export.holders_names() if export else names or {}
        findings = self._findings = Findings()
        self._manifest = None
        self._needs_manifest = export is not None
        if export is not None:
            with suppress(msgspec.ValidationError):
                self._manifest = ManifestCheck(findings, export.manifest)
                hand = self._manifest.manifest.hand
        self._hand, self._last_seq, self._events = hand, last_seq, 0
        self._chain = ChainCheck(findings, game, hand, stored, export is not None)
        self._signatures = SignaturesCheck(
            findings, trusted, export.keys if export else (), receipts
        )
        if export is None and hand is not None:
            self._signatures.from_hand = hand
        self._proofs = ProofsCheck(findings, hand, player_keys, seat_key)
        self._chips = ChipsCheck(findings)
        self._summary = Summary(findings, hand, self._chips, lambda _: self._names)
        self._rules = RulesCheck(
            findings, hand, self._summary.note, self._chips.excuse_append, export is not None
        )

    def feed(self, given: Entry | bytes) -> None:
        """Takes an entry or its stored bytes. Anything else is a finding, never an error."""
        self._events += 1
        seq = self._chain.last_seq + 1
        entry = self._chain.admit(given)
        if entry is None:
            for check in (self._signatures, self._proofs, self._rules, self._chips):
                check.lose_track(seq)
            return
        self._signatures.feed(entry)
        self._proofs.feed(entry)
        if self._manifest:
            self._manifest.feed(entry)
        # The rules check comes first: it judges the append that ended before this entry.
        self._rules.feed(entry, weight(given))
        if "command" in entry or entry["type"] == "hand_started":
            self._chips.end_append()
        self._chips.feed(entry)

    @property
    def state(self) -> State:
        """The game as far as it was followed. After the report, that is at its last event."""
        return self._rules.replay.state

    def report(self) -> Report:
        findings, chain, summary = self._findings, self._chain, self._summary
        stays = self._proofs.stays
        self._finish()
        kinds = "hands", "entropy", "replaced_seeds", "voided_hands", "reclaimed_seats"
        return Report(
            verdict=findings.verdict(),
            checks=findings.checks(),
            findings=findings.in_order(),
            reasons=findings.standing_reasons(),
            game=chain.game,
            hand=self._hand,
            first_seq=chain.first_seq,
            last_seq=chain.last_seq,
            scripted=summary.scripted,
            hands=tuple(summary.hands),
            entropy=tuple(summary.entropy),
            replaced_seeds=tuple(summary.replaced_seeds),
            voided_hands=tuple(summary.voided_hands),
            reclaimed_seats=tuple(summary.reclaimed_seats),
            seats=tuple(stay.plays(self._names) for stay in stays.listed),
            compromised=tuple(sorted(self._signatures.compromised_in_use)),
            counts=Counts(self._events, **{k: summary.counts[k] for k in kinds}, seats=stays.count),
            real_cards=summary.real_cards,
            withdrawn_hands=tuple(summary.withdrawn_hands),
        )

    def _finish(self) -> None:
        chain = self._chain
        chain.finish(self._last_seq)
        self._proofs.finish(chain.last_seq)
        self._rules.finish()
        self._chips.end_append()
        if chain.last is None:
            self._findings.skip(
                "empty", 1, "There is nothing to check.", "shuffle", "rules", "chips"
            )
        if self._manifest:
            self._manifest.finish(chain, self._signatures)
        elif self._needs_manifest:
            message = "The export has no proper manifest, so nothing shows that it is complete."
            self._findings.fail("signatures", chain.last_seq, message)
        if (names := self._exported_names) and chain.last:
            statement = names_statement(chain.last["hash"], names.holders)
            self._signatures.check(chain.last_seq, "The list of names", statement, names.signature)
        self._signatures.finish(whole_game=self._hand is None)


def audit_entries(
    entries: Iterable[Entry | bytes],
    trusted: Iterable[PublicKey],
    *,
    hand: int | None = None,
    game: str | None = None,
    last_seq: int | None = None,
    stored: bool = False,
    names: Mapping[str, str] | None = None,
) -> Report:
    """Audits entries straight from the log, which have no manifest."""
    auditor = Auditor(trusted, hand=hand, game=game, last_seq=last_seq, stored=stored, names=names)
    return _run(auditor, entries)


def audit_export(
    export: Export,
    trusted: Iterable[PublicKey] = (),
    receipts: Iterable[Receipt] = (),
    player_keys: Iterable[str] = (),
    *,
    own: bool = False,
) -> Report:
    """Anyone can write keys into a download, so they count only if it is the caller's `own`.

    Raises Unreadable if it is said to be, but is no download.
    """
    kept, seat_key = export.kept, None
    if own:
        if kept is None:
            raise Unreadable("It is not a download from the web page's audit desk.")
        trusted = [*trusted, *(PublicKey(key_id(key), key) for key in kept.keys)]
        seat_key = kept.seat_key
    held = [*receipts, *(kept.receipts if kept else ())]
    auditor = Auditor(
        trusted, receipts=held, player_keys=player_keys, seat_key=seat_key, export=export
    )
    return _run(auditor, export.events)


def _run(auditor: Auditor, entries: Iterable[Entry | bytes]) -> Report:
    for entry in entries:
        auditor.feed(entry)
    return auditor.report()
