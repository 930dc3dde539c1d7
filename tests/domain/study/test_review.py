from statistics import fmean

import sabacc
from sabacc.library.recorded import hand_in
from sabacc.model.chance import Stream
from sabacc.record.access import Access
from sabacc.rulesets import rules_of
from sabacc.study import estimates
from sabacc.study import review as reviews
from sabacc.study.knowledge import Knowledge
from sabacc.study.mistakes import CLEAR
from sabacc.study.review import review
from sabacc.study.rivals import likely_deals
from tests.support.records.hand_records import record_of
from tests.support.tables.table import Table, dealt

PURE_SABACC = ["coins:15", "coins:2", "coins:8", "coins:3"]  # for seat 1, against a 5
NO_SHIFT = {"round": ["drawing", "betting"], "opening": ["deal", "betting"], "max_rounds": 1}


def reviewed(table):
    return review(record_of(table, 1, Access.while_playing("p2")), 1, 0, 100, work=3000)


def after_the_draw(cards):
    table = dealt(stacks=(500, 500), cards=cards, **NO_SHIFT)
    while table.state.hand.round < 1 or table.state.phase != "betting":
        table.play(next(p for p in table.legal() if p.kind() in ("call", "check", "stand")))
    return table


def test_folding_a_pure_sabacc_with_no_shift_to_come_is_a_mistake():
    table = after_the_draw(PURE_SABACC).play({"type": "fold"})

    found = reviewed(table)

    fold = found.decisions[-1]
    assert fold.win_chance > 0.9
    assert fold.mistake.better == {"type": "check"}
    assert fold.mistake.chips >= 18
    assert (fold.choices[-1].play, fold.choices[-1].gain) == ({"type": "fold"}, 0)
    assert found.summary.startswith("This seat lost ")
    assert found.summary.endswith(' chips more than "Fold".')


def test_a_good_play_that_lost_is_no_mistake():
    table = after_the_draw(["coins:15", "sabres:15", "coins:7", "sabres:8"])
    table.play({"type": "bet", "to": 10}, {"type": "call"})
    assert table.result.winners == (0,)

    bet = reviewed(table).decisions[-1]

    assert (bet.win_chance > 0.7, bet.mistake) == (True, None)


def test_calling_a_large_bet_with_a_bomb_out_is_a_mistake():
    table = after_the_draw(["coins:15", "coins:2", "coins:14", "coins:3"])
    table.play({"type": "check"}, {"type": "bet", "to": 200}, {"type": "call"})

    call = reviewed(table).decisions[-1]

    assert (call.win_chance, call.mistake.better) == (0, {"type": "fold"})
    assert call.mistake.chips >= 200


def test_the_suggestion_is_the_play_that_ends_the_turn_and_protecting_first_is_no_mistake():
    table = dealt(stacks=(500, 500), cards=PURE_SABACC)
    first = sabacc.bot_play(table.view(1))
    assert first["type"] == "protect"
    table.play({"type": "protect", "card": first["card"]})

    [decision] = reviewed(table).decisions

    assert decision.suggested["type"] in ("call", "raise")
    assert decision.mistake is None


def test_a_rival_who_has_had_its_draws_is_taken_to_hold_a_better_hand_than_chance_gives():
    table = dealt("black-spire", stacks=(500, 500), dice=[1, 2] * 3)
    while table.state.hand.round < 3 or table.state.phase != "betting":
        table.play(next(p for p in table.legal() if p.kind() in ("call", "check", "stand")))
    seat = table.state.turn
    view = table.view(seat)
    samples = [
        Knowledge(table.state, seat, table.events[table.state.deal_seq - 1 :]).sample(
            Stream(b"", str(n))
        )
        for n in range(200)
    ]
    rank = rules_of(table.state).holding
    against_chance = fmean(rank(each, seat).key > rank(each, 1 - seat).key for each in samples)

    assert sabacc.win_chance(view) < against_chance - 0.15


def test_a_kessel_rival_who_stands_is_taken_to_hold_a_small_difference():
    table = Table(ruleset="kessel", seats=[{}] * 2, options={"tokens_per_player": 0})
    table.play({"type": "deal"}, {"type": "stand"})
    knowledge = Knowledge(table.state, 0, table.events[table.state.deal_seq - 1 :])
    stream = Stream(b"", "")

    states = [knowledge.state_with(deal, stream) for deal in likely_deals(knowledge, stream)]

    ranks = [rank for state in states if (rank := rules_of(state).holding(state, 1))]
    assert fmean(rank.details["difference"] <= 1 for rank in ranks) > 0.9


def test_with_no_chips_at_stake_the_likeliest_winner_is_the_first_choice():
    table = dealt("corellian-spike").play({"type": "stand"})

    chances = [choice.win_chance for choice in reviewed(table).decisions[0].choices]

    assert chances == sorted(chances, reverse=True) != sorted(chances)


def test_only_the_last_decisions_of_a_long_hand_are_weighed(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_WEIGHED", 2)
    table = after_the_draw(PURE_SABACC).play({"type": "check"})

    found = reviewed(table)

    assert [bool(one.choices) for one in found.decisions] == [False, True, True]
    assert found.decisions[0].win_chance is None
    assert found.summary.startswith("The hand is still in play")
    assert "in the last 2 decisions" in found.summary


def test_a_few_deals_that_all_went_one_way_prove_nothing():
    calls, folds = estimates.Trials(0.25, 4), estimates.Trials(0, 4)
    for _ in range(10):
        calls.add(False, -10, 12)
        folds.add(False, 0, 0)

    lead, error = folds.lead_over(calls, pot=50)

    assert lead == 10 < CLEAR * error
    assert folds.win_chance == 0 < calls.win_chance < 0.25


def test_a_raise_that_met_fewer_deals_has_the_same_chance_as_a_call():
    table = dealt(stacks=(500, 500), cards=["coins:15", "coins:2", "coins:1", "coins:3"])

    [decision] = reviewed(table.play({"type": "call"})).decisions

    chances = {choice.play["type"]: choice.win_chance for choice in decision.choices}
    assert chances["raise"] == chances["call"] == decision.win_chance
    assert chances["fold"] == 0


def test_a_long_hand_takes_no_more_plays_to_review_than_a_review_may(monkeypatch):
    table = dealt("hyperspace", stacks=(500,) * 4)
    while table.state.hand.round < 7:
        table.play(next(p for p in table.legal() if p.kind() in ("call", "check", "stand")))
    made, after = [], estimates.after
    monkeypatch.setattr(estimates, "after", lambda *play: made.append(play) or after(*play))

    found = review(record_of(table, 1, Access.while_playing("p2")), 1, 0, 100)

    assert len(found.decisions) > 10
    assert all(decision.choices for decision in found.decisions)
    assert len(made) < reviews.WORK


def kessel_hand(seed):
    game = sabacc.Game("kessel", seats=["a", "b", "c"], seed=seed)
    while not game.finished_hands:
        game.play(game.turn, sabacc.bot_play(game.view(game.turn)))
    return game


def kessel_review(game, viewer):
    return review(hand_in(game.events(viewer), 1), 0, 0, 100, work=0)


def test_a_suggestion_never_rests_on_the_cards_that_exhaustion_would_turn_up():
    decisions = kessel_review(kessel_hand(20), 0).decisions

    [suggested] = [decision.suggested for decision in decisions if decision.seq == 51]

    assert suggested == {"type": "play_token", "token": "exhaustion", "target": 1}


def test_a_review_says_when_the_seats_tokens_are_hidden_from_whoever_asks():
    game = kessel_hand(20)

    assert "tokens are still hidden" in kessel_review(game, "host").assumptions
    assert kessel_review(game, 0).assumptions == reviews.ASSUMPTIONS
    game.play("host", {"type": "end_game"})
    assert kessel_review(game, "host") == kessel_review(game, 0)
