"""Plays a hand through the package that openapi-python-client generates. It needs $URL and $KEY."""

import os
import random

from sabacc_client import AuthenticatedClient
from sabacc_client.api.games import act, create_game, get_game
from sabacc_client.api.history import get_hand
from sabacc_client.models import CreateGameRequest, NewSeat, PotWonEvent, ProblemDetails


def holding(token):
    return AuthenticatedClient(os.environ["URL"], token)


def answer(reply):
    if isinstance(reply, ProblemDetails):
        raise SystemExit(reply.detail)
    return reply


host = holding(os.environ["KEY"])
table = CreateGameRequest(seats=[NewSeat(name="North"), NewSeat(name="South")])
created = answer(create_game.sync(client=host, body=table))
seats = [holding(token) for token in created.seat_tokens]
game, view = created.game.id, created.game

while view.last_hand is None:
    seat = seats[view.turn]
    legal = answer(get_game.sync(game, client=seat)).legal_actions
    view = answer(act.sync(game, client=seat, body=random.choice(legal))).game

for event in answer(get_hand.sync(game, 1, client=host)).events:
    if isinstance(event, PotWonEvent):
        print(f"Seat {event.data.seat} takes {event.data.chips} chips.")
print(view.last_hand.explanation)
