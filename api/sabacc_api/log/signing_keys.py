"""The keys that sign the log. The database holds no private key: each comes from the secret."""

import secrets
import time

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import replace
from sabacc.record.entries import PublicKey, Signer
from sabacc_api.db.database import Database
from sabacc_api.db.tables import signing_keys
from sabacc_api.log.keyring import Keyring, Secret, WrongSecret

REFRESH_SECONDS = 2  # how soon a node signs with a key that replaced its own

_ALL = select(*signing_keys.c["nonce", "public_key"]).order_by(signing_keys.c.generation)
_ADD = insert(signing_keys).on_conflict_do_nothing()
_NEWEST = select(func.max(signing_keys.c.generation))


class SigningKeys:
    def __init__(self, database: Database, keyring: Keyring) -> None:
        self.database = database
        self._keyring = keyring
        self._current: Signer | None = None
        self._fresh_until = 0.0

    def prepare(self) -> None:
        """Makes the first key if there is none. Refuses a secret that made none of the keys."""
        if not self.database.read(_ALL):
            self.database.run(_ADD, _new_row(self._keyring.current, 1))
        self._signers()
        self.public()  # it refuses a secret that has been retired

    def rotate(self) -> PublicKey:
        generation = self.database.read(_NEWEST)[0][0] + 1
        self.database.run(_ADD, _new_row(self._keyring.current, generation))
        return self._signers()[-1].public

    def current(self) -> Signer:
        if self._current is None or time.monotonic() > self._fresh_until:
            self._fresh_until = time.monotonic() + REFRESH_SECONDS
            self._current = self._signers()[-1]
        return self._current

    def public(self) -> list[PublicKey]:
        """Every public key, oldest first, retired ones included."""
        return [
            replace(signer.public, compromised=secret.leaked)
            for signer, secret in self._made_by([self._keyring.current, *self._keyring.retired])
        ]

    def _signers(self) -> list[Signer]:
        return [signer for signer, _ in self._made_by([self._keyring.current])]

    def _made_by(self, among: list[Secret]) -> list[tuple[Signer, Secret]]:
        """A row that no secret made is not ours, whoever put it in the database."""
        made = [
            (signer, secret)
            for nonce, public in self.database.read(_ALL)
            for secret in among
            if (signer := _derive(secret, nonce)).public.public_key == public
        ]
        if not made:
            raise WrongSecret(
                "This database was set up with another secret. Set SABACC_SECRET to that one."
            )
        return made


def add_signing_key(connection: Connection, secret: Secret) -> None:
    connection.execute(_ADD, _new_row(secret, connection.execute(_NEWEST).scalar_one() + 1))


def _new_row(secret: Secret, generation: int) -> dict[str, object]:
    nonce = secrets.token_hex(16)
    public_key = _derive(secret, nonce).public.public_key
    return {"generation": generation, "nonce": nonce, "public_key": public_key}


def _derive(secret: Secret, nonce: str) -> Signer:
    return Signer(secret.key(f"signing key {nonce}"))
