"""Audits and exports."""

from flask import Blueprint, Response, request

from sabacc_api.limits.requests import LARGEST_UPLOAD
from sabacc_api.routes.exchange import current_caller, query, raw_body, reader, reply, service
from sabacc_api.schemas.requests import ExportQuery, NoQuery

routes = Blueprint("audits", __name__, url_prefix="/v1")


@routes.get("/games/<game>/hands/<int:hand>/audit")
def audit_hand(game: str, hand: int) -> Response:
    read, _ = reader(game), query(NoQuery)
    return reply(service().audits.of_hand(read, hand))


@routes.get("/games/<game>/export")
def export_game(game: str) -> Response:
    read, hand = reader(game), query(ExportQuery).hand
    response = Response(service().audits.export(read, hand), content_type="application/json")
    name = f"sabacc-{read.game}" + (f"-hand-{hand}" if hand else "")
    response.headers["Content-Disposition"] = f'attachment; filename="{name}.json"'
    return response


@routes.post("/audits")
def audit_upload() -> Response:
    current_caller()
    query(NoQuery)
    request.max_content_length = LARGEST_UPLOAD
    return reply(service().audits.of_upload(raw_body()))
