"""Every feature's routes, in the order of the reference."""

from sabacc_api.accounts.erasure_routes import routes as erasure
from sabacc_api.accounts.routes import routes as accounts
from sabacc_api.audits.routes import routes as audits
from sabacc_api.disputes.inbox_routes import routes as inbox
from sabacc_api.disputes.routes import routes as disputes
from sabacc_api.feed.routes import routes as feed
from sabacc_api.games.routes import routes as games
from sabacc_api.games.seat_routes import routes as seats
from sabacc_api.health.routes import routes as health
from sabacc_api.history.routes import routes as history
from sabacc_api.retention.routes import routes as retention
from sabacc_api.rules.routes import routes as rules
from sabacc_api.staff.routes import routes as staff
from sabacc_api.streams.routes import routes as streams
from sabacc_api.study.routes import routes as study
from sabacc_api.tournaments.routes import routes as tournaments
from sabacc_api.web.reference import routes as reference
from sabacc_api.web.routes import routes as web
from sabacc_api.webhooks.routes import routes as webhooks

ROUTES = [
    games,
    retention,
    seats,
    staff,
    tournaments,
    streams,
    history,
    study,
    audits,
    disputes,
    accounts,
    erasure,
    inbox,
    feed,
    webhooks,
    rules,
    health,
    reference,
    web,
]
