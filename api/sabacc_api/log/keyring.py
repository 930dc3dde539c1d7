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
_LEAKED = b"leaked "
_SOUND = b"intact "


class WrongSecret(SetupError):
    def __init__(self) -> None:
        super().__init__(
            "This database was set up with another secret. Set SABACC_SECRET to that one. "
            "If `sabacc rotate-secret` was interrupted, run it again."
        )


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
            raise WrongSecret from None
        return [Secret(each[len(_LEAKED) :].decode(), each.startswith(_LEAKED)) for each in opened]

    def retire(self, connection: Connection, successor: Secret, *, leaked: bool) -> None:
        """Stores every secret under its successor. One that leaked gives away all before it."""
        wrapper = _wrapper(successor)
        rows = [
            {
                "generation": generation,
                "sealed": bytes(
                    wrapper.encrypt(
                        (_LEAKED if leaked or old.leaked else _SOUND) + old.text.encode()
                    )
                ),
            }
            for generation, old in enumerate(reversed([self.current, *self.retired]), 1)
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
