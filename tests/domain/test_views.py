from sabacc.commands.seats import ClaimSeat, Leave, OpenSeat
from sabacc.play.betting import Fold
from sabacc.play.command import GUEST, HOST
from tests.support.tables.table import dealt


def test_the_last_hands_explanation_follows_a_change_of_player():
    table = dealt().play(Fold(), Fold())
    [winner] = table.result.winners
    assert table.view().last_hand.explanation.startswith(f"Seat {winner} wins")

    table.send(winner, Leave()).send(HOST, OpenSeat()).send(GUEST, ClaimSeat(1, "Han"))

    assert table.view().last_hand.explanation.startswith(f"Seat {winner}'s former player wins")
