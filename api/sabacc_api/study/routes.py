"""Looking back at a hand: sharing it, reviewing it, and playing it differently."""

from typing import Any

from sabacc.rulesets import rules_of
from sabacc.study.review import Review
from sabacc.study.what_if import WhatIf
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Tokens
from sabacc_api.history.reading import Reader
from sabacc_api.http.declaration import HandInPath, Routes, Tag
from sabacc_api.scheduling.pacing import paced
from sabacc_api.study import service as study
from sabacc_api.study.schemas import ReviewQuery, WhatIfQuery, WhatIfRequestSchema, load_plays
from sabacc_api.study.shares import Share, share

routes = Routes(__name__, Tag.HISTORY)


@routes.post(
    "/v1/games/<game>/hands/<int:hand>/shares",
    status=201,
    refusals=("conflict",),
    reply_example=lambda sample: sample.share,
)
def share_hand(tokens: Tokens, app_keys: AppKeys, reader: Reader, hand: HandInPath) -> Share:
    """Share a finished hand

    The token reads that hand, and the game's view at any of its steps, and can do nothing else.
    It shows what the sharer may see now, and nothing that is revealed later. It holds no other
    hand's result and no dispute's words, so the events that had those no longer fit their hashes.

    It ends when the token that made it is replaced, and when the game's app key is rotated or
    revoked.
    """
    return share(tokens, app_keys, reader, hand)


@routes.get(
    "/v1/games/<game>/hands/<int:hand>/review",
    heavy=True,
    query=ReviewQuery,
    refusals=("conflict",),
    reply_example=lambda sample: sample.review,
)
def review_hand(
    reader: Reader, hand: HandInPath, seat: int | None, after: int, limit: int
) -> Review:
    """Review a seat's decisions

    Each has its chance of winning, what every other play would have brought, any mistake, its
    exact odds, the price of a call, and what the `hard` bot would play. All of them come from what
    that seat could know at the time, and one record always gives one answer. A game with real
    cards has no decisions to review.
    """
    return study.review_of(reader, hand, seat, after, limit)


@routes.post(
    "/v1/games/<game>/hands/<int:hand>/what-if",
    heavy=True,
    query=WhatIfQuery,
    body=WhatIfRequestSchema,
    refusals=("conflict", "illegal_action"),
    examples={
        "One other play": {"at": 12, "plays": [{"type": "call"}]},
        "With the others' real plays": {
            "at": 12,
            "plays": [{"type": "call"}],
            "finish": "as_played",
        },
        "Played out by bots": {"at": 12, "plays": [{"type": "call"}], "finish": "hard"},
    },
    reply_example=lambda sample: sample.what_if,
)
def ask_what_if(
    reader: Reader, hand: HandInPath, body: dict[str, Any], include: str | None
) -> WhatIf:
    """Ask what other plays would have brought

    It plays on from one step of a finished hand, with the real deck and dice and the rules that
    the hand was dealt with. It stops at the hand's end and writes nothing. The hand must be
    revealed to the caller. A Kessel seat whose tokens are still closed holds only those that it
    went on to play in that hand.
    """
    plays = list(paced(load_plays(rules_of(reader.state), body["plays"])))
    return study.what_if(reader, hand, body["at"], plays, body.get("finish"), labels=bool(include))
