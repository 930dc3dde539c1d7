"""Reading an account for a list that spans many games."""

from sabacc_api.cipher import Undecipherable
from sabacc_api.damage import Damaged
from sabacc_api.db.database import Database
from sabacc_api.db.tables import seat_accounts
from sabacc_api.telemetry.logs import log_fault


def read_account(database: Database, host: str, game: str, ciphertext: str) -> str | None:
    """None if the row is damaged. That is logged, and must not hide the other games."""
    try:
        return database.account_cipher.decrypt(ciphertext, host)
    except Undecipherable:
        log_fault(Damaged.derived(game, seat_accounts.name))
        return None
