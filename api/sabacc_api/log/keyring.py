"""The server's secret and those that it replaced. Every key is derived from one of them."""

import hmac
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from nacl.exceptions import CryptoError
from nacl.secret import Aead
from sqlalchemy import Connection, func, select

from sabacc.model.types import Value
from sabacc_api.db.database import Database
from sabacc_api.db.tables import retired_secrets
from sabacc_api.settings import SetupError

_HAS_TABLE = select(func.to_regclass(retired_secrets.name).is_not(None))
_RETIRED = select(retired_secrets.c.sealed).order_by(retired_secrets.c.generation.desc())
RESEED_DUE = select(select(retired_secrets).where(retired_secrets.c.reseed_due).exists())
_LEAKED = b"leaked "
_INTACT = b"intact "


_REPLACED = (
    "This database needs another secret. It has moved to a new secret, and only that one works: "
    "the one that was in SABACC_NEW_SECRET, or else the file secret.new. If `sabacc rotate-secret` "
    "was interrupted, run it again to finish."
)


class WrongSecret(SetupError):
    pass


class Secret(Value, frozen=True):
    text: str
    leaked: bool = False

    def key(self, purpose: str) -> bytes:
        """The key for one purpose. Renaming a purpose would lose all that its key has made."""
        return hmac.digest(self.text.encode(), f"sabacc {purpose}".encode(), "sha256")

    def __repr__(self) -> str:
        return "Secret(...)"


class Keyring:
    """All that is new uses `current`. The retired secrets are stored, encrypted under it.

    They are read once, when first needed, since they change only while every node is stopped.
    """

    def __init__(self, secret: str, read_sealed: Callable[[], Sequence[bytes]] = tuple) -> None:
        self.current, self._read_sealed = Secret(secret), read_sealed

    @classmethod
    def stored_in(cls, database: Database, secret: str) -> "Keyring":
        return cls(secret, partial(_sealed_in, database))

    @cached_property
    def retired(self) -> list[Secret]:
        """Newest first. Raises WrongSecret unless they were retired in favour of `current`."""
        try:
            opened = [_wrapper(self.current).decrypt(each) for each in self._read_sealed()]
        except CryptoError:
            raise WrongSecret(_REPLACED) from None
        return [Secret(each[len(_LEAKED) :].decode(), each.startswith(_LEAKED)) for each in opened]

    def retire(self, connection: Connection, successor: Secret, *, leaked: bool) -> None:
        """Stores the other secrets under `successor`. One that leaked gives away all before it."""
        wrapper = _wrapper(successor)
        others = [old for old in (self.current, *self.retired) if old.text != successor.text]
        reseed_due = leaked or connection.scalar(RESEED_DUE)
        rows = [
            {
                "generation": generation,
                "reseed_due": reseed_due,
                "sealed": bytes(
                    wrapper.encrypt(
                        (_LEAKED if leaked or old.leaked else _INTACT) + old.text.encode()
                    )
                ),
            }
            for generation, old in enumerate(reversed(others), 1)
        ]
        connection.execute(retired_secrets.delete())
        connection.execute(retired_secrets.insert(), rows)


def _wrapper(secret: Secret) -> Aead:
    return Aead(secret.key("retired secrets"))


def _sealed_in(database: Database) -> list[bytes]:
    """An earlier release's database, which can be backed up, lacks the table."""
    return (
        [row.sealed for row in database.read(_RETIRED)] if database.read(_HAS_TABLE)[0][0] else []
    )
