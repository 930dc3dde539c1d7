"""The signatures check: every append, and any receipt, against the keys that are trusted."""

from collections.abc import Iterable

from sabacc.audit.findings import CheckFailure, Findings, named, quoted
from sabacc.record.entries import (
    Entry,
    PublicKey,
    Receipt,
    Signature,
    entry_statement,
    is_signed,
    key_id,
)


class SignaturesCheck:
    """Checks signatures by `trusted` keys, and by the keys that are `listed` in the record.

    A listed key can show that a signature is false, but never that it is the server's.
    """

    def __init__(
        self,
        findings: Findings,
        trusted: Iterable[PublicKey],
        listed: Iterable[PublicKey],
        receipts: Iterable[Receipt],
    ) -> None:
        self.findings = findings
        trusted, listed = list(trusted), list(listed)
        self.compromised = {key_id(key.public_key) for key in trusted + listed if key.compromised}
        self.compromised_in_use: set[str] = set()
        self.trusted = {key_id(key.public_key): key.public_key for key in trusted}
        self.known = {key.id: key.public_key for key in listed} | self.trusted
        self.receipts: dict[int, list[Receipt]] = {}
        for receipt in receipts:
            self.receipts.setdefault(receipt.seq, []).append(receipt)
        self.signed_by_trusted = False  # whether a trusted key has signed any of the record
        self.first_untrusted: tuple[int, str] | None = None  # the first signature by any other key
        self.last: Entry | None = None
        self.after_a_gap = False
        # Of earlier hands only the first signature is checked: the chain ties the rest to this one.
        self.from_hand = 0

    def feed(self, entry: Entry) -> None:
        if self.last is not None and not self.after_a_gap:
            self._check_boundary(self.last, "command" in entry)
        self.after_a_gap = False
        if "signature" in entry and (entry["hand"] >= self.from_hand or not self.signed_by_trusted):
            signature = Signature(**entry["signature"])
            self.check(entry["seq"], entry, entry_statement(entry["hash"]), signature)
        for receipt in self.receipts.pop(entry["seq"], ()):
            if self._applies(receipt, entry) and receipt.hash != entry["hash"]:
                hashes = f"{quoted(receipt.hash)}, but the record has {quoted(entry['hash'])}"
                problem = f"the receipt has the hash {hashes}, so history differs here or earlier"
                self.findings.add(CheckFailure("signatures", entry, problem))
        self.last = entry

    def lose_track(self, seq: int) -> None:
        self.after_a_gap = True
        self.findings.skip("lost", seq, f"Event {seq} is missing or cannot be read.", "signatures")

    def check(self, seq: int, what: Entry | str, statement: bytes, signature: Signature) -> None:
        """Checks a signature that is part of the record."""
        self._is_valid(seq, what, statement, signature)
        if signature.key in self.compromised:
            self.compromised_in_use.add(signature.key)
        if signature.key in self.trusted:
            self.signed_by_trusted = True
        elif self.first_untrusted is None:
            self.first_untrusted = seq, signature.key

    def finish(self, whole_game: bool) -> None:
        if self.last is None:
            self.findings.skip("empty", 1, "There is nothing to check.", "signatures")
            return
        if not self.after_a_gap:
            self._check_boundary(self.last, True)
        for receipts in self.receipts.values():
            for receipt in receipts:
                self._check_outside(receipt, self.last, whole_game)
        if self.first_untrusted and self.trusted and not self.signed_by_trusted:
            seq, key = self.first_untrusted
            message = (
                f"No trusted key signed any of this record. It names the key {quoted(key)}:"
                " it is forged, or from another server, or newer than the keys that were given."
            )
            self.findings.fail("signatures", seq, message)

    def _check_boundary(self, entry: Entry, ends_append: bool) -> None:
        if ends_append and "signature" not in entry:
            self.findings.add(
                CheckFailure("signatures", entry, "it ends an append, but is not signed")
            )
        elif "signature" in entry and not ends_append:
            self.findings.add(
                CheckFailure("signatures", entry, "it is signed, but no new command follows")
            )

    def _check_outside(self, receipt: Receipt, last: Entry, whole_game: bool) -> None:
        if not self._applies(receipt, last):
            return
        what = f"A receipt is for event {receipt.seq}"
        if whole_game:
            message = f"{what}, which the record lacks: it is older, or history was cut back."
            self.findings.fail("signatures", receipt.seq, message)
        else:
            message = f"{what}, which is outside this hand. Check it against the whole game."
            self.findings.skip("receipt", receipt.seq, message, "signatures")

    def _applies(self, receipt: Receipt, entry: Entry) -> bool:
        what = f"The receipt for event {receipt.seq}"
        if receipt.game != entry["game"]:
            games = f"{quoted(receipt.game)}, but the record is of {quoted(entry['game'])}"
            self.findings.fail("signatures", receipt.seq, f"{what} is from the game {games}.")
            return False
        return self._is_valid(receipt.seq, what, entry_statement(receipt.hash), receipt.signature)

    def _is_valid(
        self, seq: int, what: Entry | str, statement: bytes, signature: Signature
    ) -> bool:
        key, name = self.known.get(signature.key), signature.key
        if key is None and self.known:
            problem = f"it is signed by {quoted(name)}, which is no known key"
        elif key is not None and not is_signed(statement, signature.value, key):
            problem = f"its signature was not made for it by the key {name}"
        else:
            if name not in self.trusted:
                message = (
                    f"The key {quoted(name)} is not one that was given as trusted,"
                    " and keys in a record prove nothing."
                )
                self.findings.skip("untrusted", seq, message, "signatures")
            return True
        subject = what if isinstance(what, str) else named(what)
        self.findings.fail("signatures", seq, f"{subject}: {problem}.")
        return False
