"""The keys that sign the log. The database holds no private key: each comes from the secret."""

import secrets
import time

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.record.entries import PublicKey, Signer
from sabacc_api.cipher import derived_key
from sabacc_api.db.database import Database
from sabacc_api.db.tables import signing_keys
from sabacc_api.settings import SetupError

REFRESH_SECONDS = 2  # how soon a node signs with a key that replaced its own

_ALL = select(*signing_keys.c["nonce", "public_key"]).order_by(signing_keys.c.generation)
_ADD = insert(signing_keys).on_conflict_do_nothing()
_NEWEST = select(func.max(signing_keys.c.generation))


class SigningKeys:
    def __init__(self, database: Database, secret: str) -> None:
        self.database = database
        self._secret = secret
        self._current: Signer | None = None
        self._fresh_until = 0.0

    def prepare(self) -> None:
        """Makes the first key if there is none. Refuses a secret that made none of the keys."""
        if not self.database.read(_ALL):
            self._add(1)
        self._signers()

    def rotate(self) -> PublicKey:
        self._add(self.database.read(_NEWEST)[0][0] + 1)
        return self._signers()[-1].public

    def current(self) -> Signer:
        if self._current is None or time.monotonic() > self._fresh_until:
            self._fresh_until = time.monotonic() + REFRESH_SECONDS
            self._current = self._signers()[-1]
        return self._current

    def public(self) -> list[PublicKey]:
        """Every public key, oldest first, retired ones included."""
        return [signer.public for signer in self._signers()]

    def _signers(self) -> list[Signer]:
        # A row that the secret did not make is not ours, whoever put it in the database.
        derived = [(self._derive(nonce), public) for nonce, public in self.database.read(_ALL)]
        if signers := [signer for signer, public in derived if signer.public.public_key == public]:
            return signers
        raise SetupError(
            "This database was set up with another secret. Set SABACC_SECRET to that one."
        )

    def _add(self, generation: int) -> None:
        nonce = secrets.token_hex(16)
        public_key = self._derive(nonce).public.public_key
        self.database.run(
            _ADD, {"generation": generation, "nonce": nonce, "public_key": public_key}
        )

    def _derive(self, nonce: str) -> Signer:
        return Signer(derived_key(self._secret, f"signing key {nonce}"))
