"""The modules that declare routes, in the order of the reference."""

from sabacc_api.routes import (
    accounts,
    audits,
    disputes,
    events,
    feed,
    games,
    hands,
    operations,
    page,
    reference,
    rules,
    seats,
    study,
    webhooks,
)
from sabacc_api.routes.declaration import Routes

ROUTES: list[Routes] = [
    games.routes,
    seats.routes,
    events.routes,
    hands.routes,
    study.routes,
    audits.routes,
    disputes.routes,
    accounts.routes,
    feed.routes,
    webhooks.routes,
    rules.routes,
    operations.routes,
    reference.routes,
    page.routes,
]
