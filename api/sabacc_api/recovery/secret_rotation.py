"""Moving a database to a new secret. No event is rewritten: the old secret is kept, to read with.

The move is one transaction. What follows a leak comes after it, and can be done again.
"""

from collections.abc import Callable

from sabacc.model.types import Value
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Tokens
from sabacc_api.db.database import Database
from sabacc_api.db.migrate import migration_lock, require_no_node
from sabacc_api.db.tables import retired_secrets
from sabacc_api.log.keyring import RESEED_DUE, Keyring, Secret
from sabacc_api.log.signing_keys import add_signing_key
from sabacc_api.parts import Parts
from sabacc_api.recovery.reseeding import Recovery, recover
from sabacc_api.settings import SetupError
from sabacc_api.webhooks.service import Webhooks
from sabacc_api.webhooks.signatures import WebhookSigner


class NewKeys(Value, frozen=True):
    """What a host needs after a leak. Each webhook's signing secret is under its id."""

    name: str
    app_key: str
    webhook_secrets: dict[str, str]


def move_to(parts: Parts, successor: Secret, save: Callable[[], None], *, leaked: bool) -> None:
    """If the database already has this secret, it only records that the others leaked.

    `save` keeps the secret somewhere. It is called after every check, and before the commit.
    """
    keyring = parts[Keyring]
    if any(old.text == successor.text for old in keyring.retired):
        raise SetupError("This database has had that secret before. Choose a new one.")
    with migration_lock(parts[Database]) as connection:
        require_no_node(connection)
        # Another rotation may have come first, while this one waited for the lock.
        if Keyring.stored_in(parts[Database], keyring.current.text).retired != keyring.retired:
            raise SetupError("Another `sabacc rotate-secret` has just run. Try again.")
        save()
        keyring.retire(connection, successor, leaked=leaked)
        if successor != keyring.current:
            add_signing_key(connection, successor)


def is_leak_unanswered(database: Database) -> bool:
    return bool(database.read(RESEED_DUE)[0][0])


def answer_leak(parts: Parts) -> tuple[Recovery, list[NewKeys]]:
    """Replaces all that a leaked secret gives away: seeds, app keys and webhooks' secrets."""
    recovery = recover(parts, reseed=True)
    keys = []
    for key in parts[AppKeys].all():
        webhook_secrets = _new_webhook_secrets(parts, key.host)
        if not key.revoked_at:
            # A new version also pauses the host's webhooks, and removes its staff.
            app_key = parts[Tokens].for_host(*parts[AppKeys].rotate(key.host, join_codes=False))
            keys.append(NewKeys(key.name, app_key, webhook_secrets))
    parts[Database].run(retired_secrets.update().values(reseed_due=False), {})
    return recovery, keys


def _new_webhook_secrets(parts: Parts, host: str) -> dict[str, str]:
    stored = parts[Webhooks].stored
    for row in stored.of_host(host):
        stored.set_url(row.id, host, row.url)
    return {row.id: WebhookSigner(row.made_with, row.id).secret for row in stored.of_host(host)}
