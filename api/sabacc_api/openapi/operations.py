"""Each route, as the reference tells of it. A test holds this list to the application's."""

from dataclasses import dataclass, field
from typing import Literal

from sabacc.audit import Report
from sabacc.calculators.odds import OddsRequest
from sabacc.calculators.settlements import PlayedHand, Settlement
from sabacc.calculators.verdicts import Verdict
from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.strategy.probability import Odds
from sabacc_api.live.tickets import Ticket
from sabacc_api.openapi.requests import Requests
from sabacc_api.openapi.shapes import Shape, ref
from sabacc_api.problems import Code
from sabacc_api.schemas import replies, requests
from sabacc_api.schemas.following import EventsQuery
from sabacc_api.service.disputes import Dispute
from sabacc_api.service.reading import HandHistory

TAGS = {
    "games": "Create a table, look at it, and play.",
    "seats": "Join codes and tokens.",
    "history": "A game's events and hands.",
    "audits": "Check a hand, export it, and dispute it.",
    "rules": "The rules without a game. None of these needs a token.",
    "server": "Health, metrics and pages.",
}


@dataclass(frozen=True)
class Operation:
    """`name` is that of the route's function. Its summary is the first line of `about`."""

    route: str
    name: str
    about: str
    reply: type[Value] | Shape | None = None  # as JSON
    status: int = 200
    text: str | None = None  # the type of a reply that is not JSON
    body: Shape | None = None
    query: type[Value] | None = None
    token: Literal["needed", "optional", "none"] = "needed"
    changes: bool = False  # and so takes an Idempotency-Key
    refusals: tuple[Code, ...] = ()  # beyond those that follow from the rest
    headers: list[str] = field(default_factory=list)


def operations(asked: Requests) -> dict[str, list[Operation]]:
    """By tag."""
    groups = (_games(asked), _seats(asked), _history(), _audits(asked), _rules(asked), _server())
    return dict(zip(TAGS, groups, strict=True))


def _games(asked: Requests) -> list[Operation]:
    return [
        Operation(
            "POST /v1/games",
            "create_game",
            """Create a game

            It needs an app key. Give each player their seat's token, or a join code.""",
            replies.Created,
            201,
            body=asked.body(CreateGame, "CreateGameRequest", omit=("host",)),
            changes=True,
        ),
        Operation(
            "GET /v1/games",
            "list_games",
            "List the games of an app key",
            replies.GamesPage,
            query=requests.GamesQuery,
            refusals=("forbidden",),
        ),
        Operation(
            "GET /v1/games/{id}",
            "get_game",
            """View a game, now or at any earlier step

            The view is all that a client needs. When `turn` is `you`, post one of
            `legal_actions`.""",
            View,
            query=requests.ViewQuery,
            refusals=("forbidden",),
        ),
        Operation(
            "POST /v1/games/{id}/actions",
            "act",
            """Play, or run the table

            Steps that need no decision, such as a shift or the showdown, happen within the action
            that leads to them. A refused action changes nothing.""",
            replies.Acted,
            body=asked.action(),
            changes=True,
            refusals=("not_your_turn", "stale", "conflict", "illegal_action"),
        ),
        Operation(
            "GET /v1/games/{id}/odds",
            "get_odds",
            """Get the odds for your own cards

            It needs a seat's token, and uses only what that seat can see.""",
            Odds,
            query=requests.NoQuery,
            refusals=("forbidden", "conflict"),
        ),
    ]


def _seats(asked: Requests) -> list[Operation]:
    return [
        Operation(
            "POST /v1/games/{id}/seats",
            "add_seat",
            """Claim a seat, or open one

            With a `join_code`, which needs no token and works once, the reply has the
            `seat_token`. With an app key it opens the lowest free seat, or gives it to a bot.""",
            replies.Seated,
            201,
            body={"oneOf": [asked.body(requests.JoinRequest), asked.body(NewSeat)]},
            token="optional",
            changes=True,
            refusals=("conflict", "illegal_action"),
        ),
        Operation(
            "POST /v1/games/{id}/tokens",
            "replace_token",
            """Replace a lost or leaked token

            It needs the app key. The old token stops working at once, in open streams too.""",
            replies.NewToken,
            body=asked.body(requests.TokenRequest),
            changes=True,
            refusals=("conflict",),
        ),
        Operation("GET /v1/whoami", "identify_token", "Ask what a token is for", replies.Bearer),
    ]


def _history() -> list[Operation]:
    return [
        Operation(
            "GET /v1/games/{id}/events",
            "list_events",
            """Read, await or stream a game's events

            With `Accept: text/event-stream` the reply does not end. Each `Event` is an unnamed
            message whose id is its `seq`. A message named `view` holds the caller's `View`, on
            connecting and after each change. One named `problem` says why the stream is closing.
            Comment lines are heartbeats.""",
            replies.EventsPage,
            text="text/event-stream",
            query=EventsQuery,
            token="optional",
            headers=["Last-Event-ID"],
        ),
        Operation(
            "POST /v1/games/{id}/tickets",
            "issue_ticket",
            """Get a ticket for an EventSource

            An EventSource cannot send a header, and a token does not belong in a URL.""",
            Ticket,
            201,
        ),
        Operation(
            "GET /v1/games/{id}/hands",
            "list_hands",
            "List a game's hands",
            replies.HandsPage,
            query=requests.HandsQuery,
        ),
        Operation(
            "GET /v1/games/{id}/hands/{hand}",
            "get_hand",
            """Read one hand

            With `Accept: text/plain` it is prose to paste in a chat. It names the cards that the
            caller may see, so a seat should paste it only when the hand is over.""",
            HandHistory,
            text="text/plain",
            query=requests.HandQuery,
            refusals=("forbidden",),
        ),
    ]


def _audits(asked: Requests) -> list[Operation]:
    return [
        Operation(
            "GET /v1/games/{id}/hands/{hand}/audit",
            "audit_hand",
            "Audit a hand, as far as the caller may see it",
            Report,
            query=requests.NoQuery,
        ),
        Operation(
            "GET /v1/games/{id}/export",
            "export_game",
            """Export a game, or one hand

            `sabacc verify FILE` checks it with no server.""",
            ref("Export"),
            query=requests.ExportQuery,
        ),
        Operation(
            "POST /v1/audits",
            "audit_upload",
            """Audit an export

            Any token will do. A record that was tampered with gets a report that says `failed`.""",
            Report,
            body={"type": "object", "additionalProperties": True, "description": "An `Export`."},
        ),
        Operation("GET /v1/keys", "list_keys", "Get the signing keys", replies.Keys, token="none"),
        Operation(
            "POST /v1/games/{id}/disputes",
            "open_dispute",
            "Dispute a finished hand",
            replies.DisputeActed,
            201,
            body=asked.body(OpenDispute, "DisputeRequest"),
            changes=True,
            refusals=("conflict",),
        ),
        Operation(
            "GET /v1/games/{id}/disputes",
            "list_disputes",
            "List a game's disputes",
            replies.DisputesPage,
            query=requests.DisputesQuery,
        ),
        Operation(
            "GET /v1/games/{id}/disputes/{dispute}",
            "get_dispute",
            "Read one dispute",
            Dispute,
            query=requests.NoQuery,
        ),
        Operation(
            "POST /v1/games/{id}/disputes/{dispute}/ruling",
            "rule_on_dispute",
            """Rule on a dispute

            It needs the app key. Chips move at once, or when the hand in play ends.""",
            replies.DisputeActed,
            body=asked.body(RuleOnDispute, "RulingRequest", omit=("dispute",)),
            changes=True,
            refusals=("conflict",),
        ),
    ]


def _rules(asked: Requests) -> list[Operation]:
    return [
        Operation(
            "GET /v1/rulesets",
            "list_rulesets",
            "List the rule sets",
            replies.RuleSets,
            token="none",
        ),
        Operation(
            "GET /v1/rulesets/{ruleset}",
            "get_ruleset",
            "Get a rule set's deck, options and numbered rules",
            replies.RuleSetDetail,
            query=requests.RuleSetQuery,
            token="none",
        ),
        Operation(
            "POST /v1/verdicts",
            "give_verdict",
            """Ask who wins, and why

            Where only more cards or dice could break a tie, all the tied hands are `winners`.""",
            Verdict,
            body=asked.question(
                requests.VerdictRequest, "VerdictRequest", lambda r: r.settlement.terms
            ),
            token="none",
        ),
        Operation(
            "POST /v1/odds",
            "give_odds",
            "Get the exact chances of each choice of cards",
            Odds,
            body=asked.question(OddsRequest, "OddsRequest", lambda r: r.odds.terms),
            token="none",
        ),
        Operation(
            "POST /v1/settlements",
            "settle_hand",
            "Settle a hand that was played with real cards",
            Settlement,
            body=asked.question(PlayedHand, "SettlementRequest", lambda r: r.settlement.terms),
            token="none",
        ),
    ]


def _server() -> list[Operation]:
    checks = [
        ("/healthz", "check_health", "Ask whether the process is up"),
        ("/readyz", "check_readiness", "Ask whether the database takes writes"),
    ]
    pages = [
        ("/metrics", "get_metrics", "Get Prometheus metrics", "text/plain"),
        ("/openapi.yaml", "get_specification", "Get this description", "application/yaml"),
        ("/docs", "get_reference", "Read this description in a browser", "text/html"),
        ("/", "get_page", "Open the replayer, audit desk and practice table", "text/html"),
    ]
    return [
        *(
            Operation(f"GET {p}", name, about, replies.Health, token="none")
            for p, name, about in checks
        ),
        *(Operation(f"GET {p}", name, about, text=t, token="none") for p, name, about, t in pages),
    ]
