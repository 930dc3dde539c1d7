"""An export against its manifest: nothing is cut off, and no secret that was due is held back."""

from typing import Any

import msgspec

from sabacc.audit.chain_check import ChainCheck
from sabacc.audit.findings import CheckFailure, Findings, quoted
from sabacc.audit.signatures_check import SignaturesCheck
from sabacc.record.entries import Entry
from sabacc.record.export import Manifest, manifest_statement


class ManifestCheck:
    def __init__(self, findings: Findings, written: Any) -> None:
        """Raises ValidationError if what is written is no manifest."""
        self.findings = findings
        self.written = written
        self.manifest = msgspec.convert(written, Manifest)
        self.access = self.manifest.access()
        # What the events themselves say has been released.
        self.reveal: Any = None
        self.finished_hands = 0
        self.ended = False
        self.disclosed: set[int] = set()

    def feed(self, entry: Entry) -> None:
        if any("value" not in s and self.access.sees(s) for s in entry["secrets"]):
            problem = "a secret is closed, but by the manifest this viewer was due to see it"
            self.findings.add(CheckFailure("signatures", entry, problem))
        match entry["type"], entry["data"]:
            case "game_created" | "hand_started", {"table": {"settings": {"reveal": reveal}}}:
                self.reveal = reveal
            case "hand_ended", _:
                self.finished_hands = entry["hand"]
            case "game_ended", _:
                self.ended = True
            case "hand_disclosed", {"hand": int(hand)}:
                self.disclosed.add(hand)

    def finish(self, chain: ChainCheck, signatures: SignaturesCheck) -> None:
        manifest, access, end = self.manifest, self.access, chain.last_seq
        signatures.check(end, "The manifest", manifest_statement(self.written), manifest.signature)
        if chain.last is None:
            return
        finished, ended, disclosed = self.finished_hands, self.ended, self.disclosed
        if manifest.hand is not None and finished >= manifest.hand:
            # The game may have gone on after the hand, and released more.
            finished = finished if ended else max(finished, access.finished_hands)
            ended, disclosed = ended or access.ended, disclosed | access.disclosed
        elif manifest.hand is not None:
            disclosed = disclosed | {hand for hand in access.disclosed if hand <= finished}
        viewer = manifest.viewer
        for seq, what, promised, found in (
            (chain.first_seq, "the game", manifest.game, chain.game),
            (chain.first_seq, "the first event", manifest.first_seq, chain.first_seq),
            (min(end + 1, manifest.last_seq), "the last event", manifest.last_seq, end),
            (end, "the last hash", manifest.head, chain.last["hash"]),
            (end, "`reveal`", access.reveal, self.reveal),
            (end, "the number of finished hands", access.finished_hands, finished),
            (end, "`ended`", access.ended, ended),
            (end, "the disclosed hands", sorted(access.disclosed), sorted(disclosed)),
        ):
            if promised != found:
                message = f"The manifest gives {what} as {quoted(promised)}"
                self.findings.fail("signatures", seq, f"{message}, the events as {quoted(found)}.")
                break
        if (viewer.role == "seat") != (viewer.player is not None):
            self.findings.fail(
                "signatures", end, "A manifest names a player for a seat, and only so."
            )
