"""Reading a game's events and hands, and exporting them."""

from sabacc_api.http.common_schemas import (
    LARGEST_COUNT,
    after_field,
    include_field,
    limit_field,
    viewpoint_field,
    wait_field,
)
from sabacc_api.http.fields import LARGEST_NUMBER, Digits, Hex, Text
from sabacc_api.http.loading import Strict


class EventsQuery(Strict):
    after = after_field(LARGEST_NUMBER)
    limit = limit_field(1000)
    wait = wait_field("event")
    ticket = Text(about="In place of the token, for an EventSource.")
    include = include_field()


class HandsQuery(Strict):
    after = after_field()
    limit = limit_field(100)


class HandQuery(Strict):
    seen_by = viewpoint_field()


class ExportQuery(Strict):
    hand = Digits(1, LARGEST_COUNT, about="The hand's number, from 1.")


class UploadQuery(Strict):
    player_key = Hex(64, about="A player's public key. The record fails if no seat has it.")
