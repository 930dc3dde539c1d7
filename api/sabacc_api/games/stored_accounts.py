"""Reading the accounts and names for a list that spans many games."""

from collections.abc import Iterable

from sabacc_api.damage import Damaged
from sabacc_api.db.tables import seat_accounts
from sabacc_api.log.people import People, Person
from sabacc_api.telemetry.logs import log_fault


def read_people(people: People, host: str, links: Iterable[tuple[str, str]]) -> dict[str, Person]:
    """Opens each pair of a game and a ciphertext. A damaged one is logged and left out."""
    games = {ciphertext: game for game, ciphertext in links}
    found = people.open(host, games)
    for ciphertext in games.keys() - found.keys():
        if not people.intact(host, ciphertext):
            log_fault(Damaged.derived(games[ciphertext], seat_accounts.name))
    return found


def account_in(found: dict[str, Person], ciphertext: str | None) -> str | None:
    return found[ciphertext].account if ciphertext in found else None
