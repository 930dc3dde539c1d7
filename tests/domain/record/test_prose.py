from sabacc.play.betting import Call, Check, Raise
from sabacc.play.command import Stand
from sabacc.record.access import Viewer
from sabacc.record.prose import prose
from sabacc.rulesets.classic.phases import Draw, Protect, Trade
from tests.support.tables.plays import holding, play_out

TOLD_TO_SEAT_1 = """\
Standard Sabacc, hand 1 (scripted)
Seat 0 deals hand 1 to Seat 1 (500) and Seat 0 (25).
Seat 1 antes 5 to the sabacc pot.
Seat 0 antes 5 to the sabacc pot.
Seat 1 posts 5 as the small blind.
Seat 0 posts 10 as the big blind.
Seat 1 is dealt the Ace of Coins and the Star.
Seat 0 is dealt 2 cards.
Opening betting:
Seat 1 raises to 30.
Seat 0 calls 10 and is all in.
Seat 1 takes back 10 that nobody matched.
Round 1, drawing:
Seat 1 puts the Ace of Coins in the interference field.
Seat 1 trades away the Star.
Seat 1 draws the 1 of Staves.
Seat 0 draws a card.
Round 1, betting:
The die shows 2: a shift!
Seat 1 loses the 1 of Staves to the shift.
Seat 1 is dealt the 8 of Staves.
Seat 0 loses a card to the shift.
Seat 0 is dealt a card.
Round 2, drawing:
Seat 1 stands.
Seat 0 calls the hand.
Seat 1 shows the 8 of Staves and the Ace of Coins: a Pure Sabacc (23).
Seat 0 shows the 2 of Flasks, the 2 of Staves and the 3 of Staves: a total of 7.
Seat 1 takes 40 from the hand pot (CLS-4).
Seat 1 takes 10 from the sabacc pot (CLS-21).
Seat 1 with a Pure Sabacc (23) beats Seat 0 with a total of 7 (CLS-4). \
Stacks: Seat 0 0 (-25), Seat 1 525 (+25)."""


def test_a_hand_reads_as_its_player_saw_it():
    table = holding(
        ["flasks:1", "flasks:2"],
        ["coins:15", "star"],
        then=["staves:1", "staves:2", "staves:8", "staves:3"],
        stacks=[25, 500],
        dice=[2],
        picks=[0, 0],
    )
    table.play(Raise(30), Call(), Protect("coins:15"), Trade("star"), Draw(), Stand())
    table.play({"type": "call_hand"})
    entries = [entry for entry in table.seen_by(Viewer("seat", "p2")) if entry["hand"]]

    assert "\n".join(prose(entries)) == TOLD_TO_SEAT_1


def test_a_spectator_is_told_no_card_before_it_is_shown():
    table = holding(["flasks:1", "flasks:2"], ["coins:15", "star"])
    play_out(table.play(Protect("star"), Call(), Check(), Trade("coins:15")))
    before_the_showdown = "\n".join(prose(table.seen_by(Viewer("spectator")))).split("Seat 1 shows")

    assert "Seat 1 puts a card in the interference field." in before_the_showdown[0]
    assert not any(word in before_the_showdown[0] for word in ("Star", "Coins", "Flasks"))
