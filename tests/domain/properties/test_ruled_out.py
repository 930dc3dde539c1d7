"""A view's `ruled_out` names exactly the table commands that the rules refuse."""

from itertools import pairwise

from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import AddChips, OpenSeat, SitOut
from sabacc.engine import decide
from sabacc.model.refusal import Refusal
from sabacc.play.command import HOST, CommandEnvelope
from sabacc.views import view


def is_illegal(state, by, command):
    decision = decide(state, CommandEnvelope(command, by, at=0))
    return isinstance(decision, Refusal) and decision.code == "illegal_action"


def test_a_view_names_the_commands_that_the_rules_refuse(games):
    for state in (state for game in games for state in game.rests[::5]):
        seats = [n for n, seat in enumerate(state.table.seats) if seat.player and not seat.away]
        if state.table.status == "ended" or not seats:
            continue
        tried = [
            (HOST, AddChips(seat=seats[0], chips=1)),
            (HOST, ChangeOptions({})),
            (HOST, OpenSeat()),
            (seats[0], SitOut()),
        ]
        refused = [command.kind() for by, command in tried if is_illegal(state, by, command)]
        assert list(view("g", state, None).ruled_out) == refused


def test_a_view_foretells_what_the_first_deal_rules_out(games):
    for game in games:
        for before, after in pairwise(game.rests):
            if before.table.hand == 0 and after.table.hand == 1:
                undealt, dealt = view("g", before, None), view("g", after, None)
                assert {*undealt.ruled_out, *undealt.ruled_out_by_deal} == {*dealt.ruled_out}
                assert dealt.ruled_out_by_deal == ()
