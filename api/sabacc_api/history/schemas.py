"""Reading a game's events and hands, and exporting them."""

from functools import partial

from sabacc_api.http.common_schemas import (
    LARGEST_COUNT,
    after_field,
    include_field,
    limit_field,
    viewpoint_field,
    wait_field,
)
from sabacc_api.http.fields import LARGEST_NUMBER, Digits, Hex, Switch, Text, Word
from sabacc_api.http.loading import Strict

hand_sort_field = partial(
    Word, ["net", "-net"], about="`net` puts the biggest wins first, and `-net` the biggest losses."
)


class EventsQuery(Strict):
    after = after_field(LARGEST_NUMBER)
    limit = limit_field(1000)
    wait = wait_field("event")
    ticket = Text(about="In place of the token, for an EventSource.")
    include = include_field()


class HandsQuery(Strict):
    sort = hand_sort_field()
    showdown = Switch(about="Only the hands that did, or did not, end in a showdown.")
    player = Text(1, 20, about="Only the hands of this player, such as `p2`, sorted by their net.")
    after = after_field()
    limit = limit_field(100)


class HandQuery(Strict):
    seen_by = viewpoint_field()


class ExportQuery(Strict):
    hand = Digits(1, LARGEST_COUNT, about="The hand's number, from 1.")


class UploadQuery(Strict):
    player_key = Hex(64, about="A player's public key. The record fails if no seat has it.")
