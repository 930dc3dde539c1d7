"""Scripted Kessel games. Seat 0 deals the first round, so seat 1 plays first and seat 0 last."""

from sabacc.play.command import Deal, Stand
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickToken
from tests.support.tables.table import Table

FACES = {"S": "sylop", "I": "imposter"}
STAND = Stand()


def cards(hand):
    """The codes of a hand such as "S/4"."""
    sand, blood = (FACES.get(face, face) for face in hand.split("/"))
    return f"sand:{sand}", f"blood:{blood}"


def script(*hands, then=(), dice=(), dealer=0):
    """`hands` are by seat. `then` are the upturned cards, and next the draw piles, in pairs."""
    in_order = (*hands[dealer + 1 :], *hands[: dealer + 1], *then)
    return {"cards": [card for hand in in_order for card in cards(hand)], "dice": dice}


def seated(seats=2, *, chips=6, tokens=0, choice="pick", **create):
    options = {"starting_chips": chips, "tokens_per_player": tokens, "token_choice": choice}
    seats = [{}] * seats if isinstance(seats, int) else seats
    return Table(ruleset="kessel", seats=seats, options=options, **create)


def dealt(*hands, tokens="", then=(), dice=(), later=(), **create):
    """The first round, just dealt. Every seat holds all the `tokens`, given apart by spaces."""
    scripts = [script(*hands, then=then, dice=dice), *later]
    table = seated(len(hands), tokens=len(tokens.split()), script=scripts, **create)
    return table.play(*map(PickToken, tokens.split() * len(hands)), Deal())


def draw_in_vain(table, times=1):
    """The seat on turn, and so on round the table, takes a discard and puts it back."""
    for _ in range(times):
        table.play(DrawFromPile("sand_discard"))
        table.play(DiscardOne(held(table, table.state.turn)[2]))
    return table


def stand_out(table):
    """Everyone stands until the hands are shown."""
    while table.state.phase == "drawing":
        table.play(STAND)
    return table


def time_out(table):
    table.now += 1000 * table.state.table.settings.turn_seconds
    return table.send("clock", {"type": "time_out", "turn": table.state.turn_seq})


def held(table, seat):
    return table.state.live_hand.seats[seat].cards


def invested(table):
    return [seat.stake for seat in table.view().seats]
