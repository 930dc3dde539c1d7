"""HOU-27 and HOU-28, and the options that no game may have."""

import pytest

from sabacc import Game, Refused
from sabacc.commands.options import ChangeOptions
from sabacc.commands.seats import OpenSeat
from sabacc.model.options import UnknownOption
from sabacc.model.table import MAX_LEVELS, Level
from sabacc.play.betting import Call
from sabacc.play.command import HOST, Deal
from sabacc.record.codec import replay
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import fold_out, holding, play_out
from tests.support.tables.table import Table, dealt


def change(table, **options):
    return table.send(HOST, ChangeOptions(options))


def level(hand, **options):
    return {"from_hand": hand, "options": options}


def next_hand(table):
    return fold_out(table).play(Deal())


def blinds(table):
    return table.view().options["small_blind"], table.view().options["big_blind"]


def test_hou_27_a_change_waits_for_the_next_deal():
    table = change(dealt(), big_blind=40, sabacc_ante=5, bomb_fine=10, call_fine=10)
    assert table.view().pending_options == {"big_blind": 40, "small_blind": 20, "min_bet": 40}
    assert table.play(Call()).view().seats[0].bet == 10

    view = next_hand(table).view()
    assert (sorted(seat.bet for seat in view.seats), view.pending_options) == ([0, 20, 40], {})


def test_hou_27_only_the_host_changes_options():
    assert dealt().refusal(ChangeOptions({"big_blind": 20}), 0).code == "forbidden"


def test_hou_27_changes_accumulate():
    table = next_hand(change(change(dealt(), hand_ante=2, big_blind=20), big_blind=30))

    assert (blinds(table), table.view().options["hand_ante"]) == ((15, 30), 2)


def test_hou_27_an_option_follows_again_only_if_it_was_following_and_is_not_named():
    assert blinds(next_hand(change(dealt(small_blind=5), big_blind=40))) == (20, 40)
    assert blinds(next_hand(change(dealt(small_blind=3), big_blind=40))) == (3, 40)
    assert blinds(next_hand(change(dealt(), big_blind=40, small_blind=5))) == (5, 40)


def test_hou_27_a_change_decides_who_can_be_dealt_in():
    table = Table(seats=[{"stack": 20}, {}, {}])

    assert change(table, sabacc_ante=20).state.turn == 1


def test_hou_27_a_change_and_the_deal_that_applies_it_are_in_the_history():
    table = next_hand(change(dealt("black-spire"), hand_ante=1000, all_in="antes_too"))
    text = "\n".join(prose(table.entries))

    assert "From the next hand, the host sets all in to antes too and hand ante to 1,000." in text
    assert "This deal sets all in to antes too and hand ante to 1,000." in text


def test_hou_27_the_last_hand_is_still_explained_by_its_own_options():
    table = play_out(holding([10, 9], [11, 8], then=[1, 2]))
    explanation = table.view().last_hand.explanation

    assert change(table, tie_break="dice").play(Deal()).view().last_hand.explanation == explanation


def test_hou_27_kessel_takes_changes_only_before_its_first_deal():
    table = Table(ruleset="kessel", seats=[{}, {}], options={"token_choice": "random"})
    change(change(table, starting_chips=9), starting_chips=4, tokens_per_player=1)
    table.send(HOST, OpenSeat(bot="easy")).play(Deal())

    assert [(seat.stack, seat.kept) for seat in table.state.table.seats] == [(4, 1)] * 3
    assert table.refusal(ChangeOptions({"starting_chips": 5}), HOST).rule == "HOU-27"


def test_hou_26_game_ends_is_fixed_at_the_first_deal():
    table = change(Table(seats=[{}, {}]), game_ends="one_left").play(Deal())

    assert table.refusal(ChangeOptions({"game_ends": "host"}), HOST).field == "options.game_ends"
    assert change(table, **table.view().options).view().pending_options == {}


def test_hou_28_levels_come_on_schedule_and_the_view_says_when():
    levels = [level(1, big_blind=20), level(3, big_blind=40), level(4, hand_ante=1)]
    table, seen = Table(seats=[{}, {}, {}], levels=levels), []
    for _ in range(4):
        view = next_hand(table).view()
        seen.append((blinds(table), view.next_level and view.next_level.from_hand))

    assert seen == [((10, 20), 3), ((10, 20), 3), ((20, 40), 4), ((20, 40), None)]


def test_hou_28_at_one_deal_the_level_comes_before_the_hosts_change():
    table = Table(seats=[{}, {}], levels=[level(2, big_blind=40, hand_ante=3)]).play(Deal())
    assert table.view().next_level == Level(from_hand=2, options={"big_blind": 40, "hand_ante": 3})

    next_hand(change(table, big_blind=30))
    assert (blinds(table), table.view().options["hand_ante"]) == ((15, 30), 3)


def test_hou_28_a_change_that_would_spoil_a_later_level_is_refused():
    table = Table(seats=[{}, {}], levels=[level(9, big_blind=14)])
    refusal = table.refusal(ChangeOptions({"bet_step": 5}), HOST)

    assert (refusal.code, refusal.field) == ("invalid", "options")
    assert "the level from hand 9" in refusal.message
    assert "options.big_blind: Must be a multiple of bet_step" in refusal.message


def test_each_hand_replays_and_audits_under_its_own_options():
    table = Table(seats=[{}, {}, {}], levels=[level(2, big_blind=20), level(9, max_raises=0)])
    next_hand(change(next_hand(next_hand(table)), max_bet=25))
    fold_out(change(table, all_in="never"))
    starts = [n for n, entry in enumerate(table.entries) if entry["type"] == "hand_started"]

    assert [replay(table.entries[n : n + 1]).options["big_blind"] for n in starts] == [10, 20, 20]
    assert all(replay(table.entries[start:]) == table.state for start in starts)
    assert [audited(exported(table, hand=n)).verdict for n in (1, 2, 3)] == ["verified"] * 3


def test_the_library_runs_a_knock_out_from_one_call():
    levels = [level(n, big_blind=10 * 2**n) for n in range(2, 12)]
    game = Game(seats=list("ABC"), options={"game_ends": "one_left"}, levels=levels, seed=1)
    game.play("host", {"type": "change_options", "options": {"blind_rotation": "in_turn"}})
    while game.turn is not None:
        legal = game.view(game.turn).legal_actions
        staying = [action for action in legal if action["type"] in ("call", "check", "stand")]
        game.play(game.turn, (staying or legal)[0])

    view = game.view()
    assert (view.status, len(view.places)) == ("ended", 3)
    assert view.places[0].seat in view.winners


def options(**chosen):
    return {"options": chosen}


def fee(chips, to):
    return options(fold_fee={"chips": chips, "to": to})


def levels(*schedule):
    return {"levels": schedule}


LONG_RANKING = [{"name": f"hand_of_{n:02}", "totals": [n]} for n in range(1, 21)]
TOO_LONG = levels(*(level(n, ranking=LONG_RANKING) for n in range(10, 90)))

BAD_CREATIONS = {
    "standard": [
        (options(bet_step=3), "options.big_blind", "multiple of bet_step"),
        (options(bet_step=10), "options.small_blind", "multiple of bet_step"),
        (options(max_bet=-1), "options.max_bet", "a number of chips"),
        (options(fold_fee=1), "options.fold_fee", '"chips"'),
        (fee(True, "hand_pot"), "options.fold_fee.chips", "whole"),
        (fee(1, "pot"), "options.fold_fee.to", "Unknown pot"),
        (TOO_LONG, "levels.42", "32,000 bytes"),
        ({"dealer": 2}, "dealer", "seats 0 to 1"),
        (levels(level(3), level(3)), "levels.1.from_hand", "from hand 3"),
        (levels(level(0)), "levels.0.from_hand", "1"),
        (levels(level(2, big_blinds=1)), "levels.0.options.big_blinds", "Did you mean"),
        (
            levels(level(2, min_bet=15), level(3, bet_step=10, big_blind=20)),
            "levels.1.options.min_bet",
            "15",
        ),
        (levels(level(2, game_ends="one_left")), "levels.0.options.game_ends", "first deal"),
        (levels(*map(level, range(1, MAX_LEVELS + 2))), "levels", str(MAX_LEVELS)),
    ],
    "corellian-spike": [
        (options(bet_step=5), "options.min_bet", "multiple of bet_step"),
        (options(game_ends="one_left"), "options.game_ends", "no antes"),
        (options(blind_rotation="in_turn"), "options.blind_rotation", "no blinds"),
    ],
    "coruscant-shift": [
        (options(max_bet={"percent": 50, "of": "sabacc_pot"}), "options.max_bet", "no sabacc pot"),
        (fee(1, "sabacc_pot"), "options.fold_fee", "no sabacc pot"),
        (options(game_ends="sabacc_pot_won"), "options.game_ends", "no sabacc pot"),
        (options(sabacc_ante_when="pot_empty"), "options.sabacc_ante_when", "no sabacc pot"),
        ({"sabacc_pot": 5}, "sabacc_pot", "no sabacc pot"),
    ],
    "kessel": [
        ({"sabacc_pot": 5}, "sabacc_pot", "no sabacc pot"),
        (options(game_ends="one_left"), "options.game_ends", "Unknown option"),
        (levels(level(2)), "levels", "no levels"),
    ],
}


@pytest.mark.parametrize(
    ("ruleset", "create", "field", "cause"),
    [(ruleset, *case) for ruleset, cases in BAD_CREATIONS.items() for case in cases],
)
def test_a_bad_creation_names_the_entry_and_the_cause(ruleset, create, field, cause):
    with pytest.raises(Refused) as refused:
        Game(ruleset, seats=["North", "South"], **create)

    refusal = refused.value.args[0]
    assert (refusal.code, refusal.field) == ("invalid", field)
    assert cause in refusal.message


@pytest.mark.parametrize(
    "chosen",
    [
        {"all_in": "sometimes"},
        {"max_bet": {"percent": 1, "of": "stack"}},
        {"fold_fee": {"chips": 1, "to": "dealer"}},
    ],
)
def test_an_unknown_name_may_be_a_later_releases(chosen):
    with pytest.raises(UnknownOption):
        RULESETS["standard"].pin(chosen)
