"""Audits, exports, and the keys that sign them."""

from flask import Response

from sabacc.audit import Report
from sabacc.model.types import Value
from sabacc.record.entries import PublicKey
from sabacc_api.audits.service import Audits
from sabacc_api.history.reading import Reader
from sabacc_api.history.schemas import ExportQuery, UploadQuery
from sabacc_api.http.bodies import Upload
from sabacc_api.http.common_schemas import NoQuery
from sabacc_api.http.declaration import JSON, HandInPath, Routes, Tag
from sabacc_api.http.request_limits import LARGEST_UPLOAD
from sabacc_api.log.signing_keys import SigningKeys

routes = Routes(__name__, Tag.AUDITS)


class Keys(Value, frozen=True):
    """The keys that have signed this server's records, oldest first."""

    keys: list[PublicKey]


@routes.get(
    "/v1/games/<game>/hands/<int:hand>/audit",
    heavy=True,
    query=NoQuery,
    reply_example=lambda sample: sample.audit,
)
def audit_hand(audits: Audits, reader: Reader, hand: HandInPath) -> Report:
    """Audit a hand, as far as the caller may see it

    The record starts in the hand before, where the seed was committed. That hand's hashes and chips
    are checked, and it must lead to this hand's table, but its plays are left to its own audit.
    Only its first signature is checked, since the chain ties the rest to this hand's.
    """
    return audits.of_hand(reader, hand)


@routes.get(
    "/v1/games/<game>/export",
    query=ExportQuery,
    reply="Export",
    reply_example=lambda sample: sample.export,
)
def export_game(audits: Audits, reader: Reader, hand: int | None) -> Response:
    """Export a game, or one hand

    `sabacc verify FILE` checks it with no server.
    """
    name = f"sabacc-{reader.game}" + (f"-hand-{hand}" if hand else "")
    headers = {"Content-Disposition": f'attachment; filename="{name}.json"'}
    return Response(audits.export(reader, hand), content_type=JSON, headers=headers)


@routes.post(
    "/v1/audits",
    heavy=True,
    query=UploadQuery,
    refusals=("deleted",),
    body=Upload("An `Export`.", LARGEST_UPLOAD),
    examples={"An export": lambda sample: sample.export},
    reply_example=lambda sample: sample.audit,
)
def audit_upload(audits: Audits, body: list[bytes], player_key: str | None) -> Report:
    """Audit an export

    Any token will do. A record that was tampered with gets a report that says `failed`. Only this
    server's keys are trusted, so another server's record fails too.
    """
    return audits.of_upload(body, [player_key] if player_key else [])


@routes.get("/v1/keys", auth=None, reply_example=lambda sample: Keys(sample.keys))
def list_keys(signing_keys: SigningKeys) -> Keys:
    """Get the signing keys"""
    return Keys(signing_keys.public())
