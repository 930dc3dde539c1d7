"""Copies, samples, events and loaded exports."""

import copy
import json
import pickle

import msgspec
import pytest

import sabacc
from tests.support.tables.sampling import each_family


def played(game, plays):
    for _ in range(plays):
        if game.turn is not None:
            game.play(game.turn, sabacc.bot_play(game.view(game.turn), "easy"))
    return game


def mid_hand(ruleset="standard", **settings):
    """One play into the second hand."""
    seats = [{"name": name, "stack": 10_000} for name in ("North", "East", "South")]
    game = sabacc.Game(ruleset, seats=seats, seed=3, **settings)
    while game.view().hand < 2:
        played(game, 1)
    return played(game, 1)


def to_the_hands_end(game):
    while game.view().round is not None:
        played(game, 1)
    return game


def refusal(function, *arguments, **keywords):
    with pytest.raises(sabacc.Refused) as refused:
        function(*arguments, **keywords)
    return refused.value.code, refused.value.field


def pickled(game):
    return pickle.loads(pickle.dumps(game))


@each_family
@pytest.mark.parametrize("duplicate", [sabacc.Game.copy, copy.copy, copy.deepcopy, pickled])
def test_a_copy_is_the_same_game_and_goes_its_own_way(ruleset, duplicate):
    game = mid_hand(ruleset)
    game.sample(0, 1)
    other, strayed = duplicate(game), duplicate(game)
    strayed.play("host", {"type": "void_hand"})
    strayed.export()

    assert played(other, 30).export() == played(game, 30).export()
    assert game.export() == played(mid_hand(ruleset), 30).export()
    assert sabacc.audit(strayed.export(), keys=game.keys).verdict != "failed"


def test_a_game_that_was_copied_at_every_step_can_still_be_pickled():
    game = sabacc.Game(seats=[{"stack": 10**6}] * 2, seed=1)
    for _ in range(1200):
        game = played(game, 1).copy()

    assert pickled(game).view(0) == game.view(0)


def test_a_copy_takes_signed_plays():
    game, key = sabacc.Game(seats=["North", "South"], seed=1), sabacc.PlayerKey()
    game.play(0, {"type": "set_key", "public_key": key.public_key})
    other = game.copy()

    other.play(0, key.sign(other.view(0), {"type": "deal"}))

    assert (game.view().hand, other.view().hand) == (0, 1)
    assert sabacc.audit(other.export(), keys=game.keys).verdict != "failed"


@each_family
def test_a_sample_looks_the_same_to_its_seat_and_plays_on_with_other_cards(ruleset):
    game = mid_hand(ruleset)
    samples = [game.sample(0, seed) for seed in range(6)]

    for sample in samples:
        assert (sample.view(0), sample.events(0)) == (game.view(0), game.events(0))
    assert len({tuple(sample.view(2).seats[2].cards) for sample in samples}) > 2
    assert played(game.sample(0, 2), 60).events("host") == played(samples[2], 60).events("host")
    assert samples[2].view().hand > 2 or samples[2].view().status == "ended"


@each_family
def test_a_sample_can_be_sampled_for_another_seat(ruleset):
    sample = mid_hand(ruleset).sample(0, 1)
    while sample.view().round is not None:
        assert sample.sample(1, 2).view(1) == sample.view(1)
        played(sample, 1)


def twins():
    """Two games that differ only in what seat 1 cannot see, as that seat is about to play."""
    decks = (
        ["coins:9", "star", "coins:8", "queen"],
        ["coins:9", "coins:15", "coins:8", "staves:8"],
    )
    games = [sabacc.Game(seats=["North", "South"], seed=1, script=[{"cards": d}]) for d in decks]
    for game in games:
        game.play(0, {"type": "deal"})
    return games


def test_games_that_differ_only_in_what_a_seat_cannot_see_give_it_the_same_samples_and_review():
    one, other = twins()
    assert one.view(0).total != other.view(0).total

    ends = [to_the_hands_end(game.sample(1, 5)).view(0) for game in (one, other)]
    for game in (one, other):
        game.play(1, {"type": "fold"})

    assert ends[0] == ends[1]
    assert sabacc.review(one.export(), 1, 1) == sabacc.review(other.export(), 1, 1)


def test_a_pickled_sample_holds_none_of_the_real_cards():
    game, _ = twins()
    seeds = [
        s["value"].get("seed") for s in to_the_hands_end(game.copy()).events("host")[0]["secrets"]
    ]

    sample = game.sample(1, 5)

    assert seeds[0].encode() in pickle.dumps(game)
    assert seeds[0].encode() not in pickle.dumps(sample)
    assert pickled(sample).events(1) == game.events(1)
    assert '"star", "queen"' not in json.dumps(sample.events(0))
    assert '"star", "queen"' in json.dumps(game.events(0))


def test_samples_of_one_step_are_pickled_with_one_copy_of_their_past():
    game = played(mid_hand(), 100)
    samples = [game.sample(0, seed) for seed in range(10)]

    assert len(pickle.dumps(samples)) < 2 * len(pickle.dumps(samples[0]))
    assert pickled(samples)[-1].events(0) == game.events(0)
    assert game.sample(1, 0).events(1) == game.events(1)
    assert played(game, 1).sample(1, 0).events(1) == game.events(1)


@pytest.mark.parametrize("viewer", [None, 0, "host"])
def test_events_are_those_of_the_viewers_export(viewer):
    game = mid_hand(reveal="referee")
    game.play("host", {"type": "disclose", "hand": 1})
    exported = json.loads(game.export(viewer))["events"]

    game.events(viewer)[0]["data"].clear()

    assert game.events(viewer) == exported
    assert game.events(viewer, after=7) == exported[7:]
    assert game.events(viewer, after=len(exported)) == []


@each_family
def test_a_loaded_game_plays_on_with_the_real_cards(ruleset):
    game = mid_hand(ruleset)
    at, seen = game.view().seq, game.view(game.turn)
    result = to_the_hands_end(game).view().last_hand
    game.play("host", {"type": "end_game"})

    loaded = sabacc.Game.from_export(game.export(), at=at)

    assert msgspec.structs.replace(loaded.view(loaded.turn), head=None) == seen
    assert loaded.events()[-1]["seq"] == at
    assert to_the_hands_end(loaded).view().last_hand == result
    assert played(loaded, 5).view().hand == 3


def test_every_step_of_an_export_can_be_looked_at_and_only_a_whole_one_played_from():
    game = to_the_hands_end(mid_hand())
    export, last = game.export(), game.view().seq

    steps = [sabacc.Game.from_export(export, at=at) for at in range(1, last + 1, 3)]

    assert [step.sample(0, 1).view(0).seq for step in steps] == list(range(1, last + 1, 3))
    assert refusal(steps[1].play, "host", {"type": "void_hand"}) == ("conflict", None)
    assert refusal(sabacc.Game.from_export, export, at=last + 1) == ("invalid", "at")


def test_an_export_that_hides_cards_is_played_on_from_a_sample():
    game = mid_hand()
    loaded = sabacc.Game.from_export(json.loads(game.export(game.turn)))
    action = loaded.view(game.turn).legal_actions[0]

    assert refusal(loaded.play, game.turn, action) == ("conflict", None)
    ends = [to_the_hands_end(each.sample(game.turn, 1)).view() for each in (loaded, game)]
    assert ends[0] == ends[1]
    assert refusal(loaded.export) == ("conflict", None)


def test_a_view_may_be_json_with_fields_from_a_later_release():
    view = (game := mid_hand()).view(game.turn)
    fields = json.loads(msgspec.json.encode(view))
    fields["new"] = fields["seats"][0]["new"] = fields["last_hand"]["new"] = 1

    for given in (fields, json.dumps(fields), json.dumps(fields).encode(), {"game": fields}):
        assert sabacc.bot_play(given) == sabacc.bot_play(view)
        assert sabacc.odds(given) == sabacc.odds(view)


def test_bad_input_is_refused_by_name():
    game = mid_hand()
    export, broken = game.export(0), json.loads(game.export())
    del broken["events"][0]["data"]["table"]

    assert refusal(game.sample, "host") == refusal(game.sample, 3) == ("invalid", "seat")
    assert refusal(game.sample, 0, 1.5) == ("invalid", "seed")
    assert refusal(game.events, after="3") == ("invalid", "after")
    assert refusal(sabacc.Game.from_export, b"{}") == ("invalid", "export")
    assert refusal(sabacc.Game.from_export, broken, at=2) == ("invalid", "export")
    assert refusal(sabacc.review, export, 9, 0) == ("invalid", "hand")
    assert refusal(sabacc.review, export, 2, 5) == ("invalid", "seat")
    assert refusal(sabacc.review, export, 2, 1) == ("forbidden", None)
    assert refusal(sabacc.win_chance, game.view()) == ("conflict", None)
    for view in ({"status": 404}, "nonsense", None):
        assert refusal(sabacc.bot_play, view) == ("invalid", "view")


def test_a_game_with_real_cards_has_nothing_to_study():
    game = sabacc.Game(seats=["North", "South"], cards="real")
    seats = [{"seat": 0, "stake": 10, "cards": [10, 13]}, {"seat": 1, "stake": 10, "cards": [2, 5]}]
    game.play("host", {"type": "report_hand", "hand": 1, "seats": seats})

    assert refusal(sabacc.review, game.export(), 1, 0) == ("conflict", None)
    assert refusal(game.sample, 0) == ("conflict", None)


@pytest.mark.parametrize(
    ("ruleset", "options"), [("standard", {}), ("corellian-spike", {"betting": True})]
)
def test_a_hand_with_a_fold_before_the_deal_is_sampled_and_reviewed(ruleset, options):
    options = {**options, "opening": ["betting", "deal"], "max_rounds": 1}
    game = sabacc.Game(ruleset, seats=[{"stack": 500}] * 3, options=options, seed=1)
    game.play("host", {"type": "deal"})
    game.play(game.turn, {"type": "fold"})
    seat = game.turn

    assert game.sample(seat, 0).view(seat) == game.view(seat)
    assert sabacc.review(played(game, 1).export(), 1, seat).decisions


@pytest.mark.parametrize(
    ("ruleset", "options", "seed"),
    [
        ("mobile", {"opening": ["deal", "announce"]}, 11),
        *[("celebration", {}, n) for n in range(4)],
    ],
)
def test_announced_totals_never_leave_a_true_hand_with_no_sample(ruleset, options, seed):
    game = sabacc.Game(ruleset, seats=["a", "b", "c"], options=options, seed=seed)
    game.play("host", {"type": "deal"})
    while not game.finished_hands:
        seat, other = game.turn, (game.turn - 1) % 3
        sample = game.sample(seat, 0)

        assert sample.view(seat) == game.view(seat)
        assert sample.sample(other, 0).view(other) == sample.view(other)
        game.play(seat, sabacc.bot_play(game.view(seat)))


@pytest.mark.parametrize("on_turn", [True, False])
def test_a_game_loaded_at_the_turn_of_a_player_who_left_plays_on(on_turn):
    game = mid_hand()
    leaver = game.turn if on_turn else (game.turn + 1) % 3
    game.play(leaver, {"type": "leave"})
    events = to_the_hands_end(game).events()
    at = next(event["seq"] for event in events if event["type"] == "turn_timed_out") - 1

    loaded = sabacc.Game.from_export(game.export(), at=at)

    assert loaded.turn == leaver
    assert to_the_hands_end(loaded.sample(leaver, 1)).finished_hands == 2
    assert to_the_hands_end(loaded).finished_hands == 2


@each_family
def test_a_view_that_hides_its_own_cards_gets_no_play_or_odds_until_it_is_sampled(ruleset):
    game = mid_hand(ruleset)
    loaded, seat = sabacc.Game.from_export(game.export(None)), game.turn

    for ask in (sabacc.bot_play, sabacc.odds):
        with pytest.raises(sabacc.Refused, match=r"sample\(seat\)"):
            ask(loaded.view(seat))
    assert sabacc.bot_play(loaded.sample(seat, 1).view(seat))


def at_a_betting_step(round, count, draws=False):
    """Seat 1 is on turn with a bombed 25, in that betting step of the only round."""
    options = {"opening": ["deal"], "round": round, "max_rounds": 1, "call_from_round": None}
    script = [{"cards": ["coins:15", "coins:9", "coins:10", "coins:8", "coins:1"], "dice": [1, 3]}]
    options |= {"small_blind": 0, "big_blind": 0}
    game = sabacc.Game(seats=["North", "South"], options=options, seed=1, script=script)
    game.play("host", {"type": "deal"})
    for _ in range(2 * (count - 1)):
        game.play(game.turn, {"type": "check"})
        while game.view().phase == "drawing":
            game.play(game.turn, {"type": "draw" if draws and game.turn == 0 else "stand"})
    assert (game.turn, game.view(1).total) == (1, 25)
    return game.view(1)


def test_a_chance_in_a_repeated_betting_step_is_right():
    drawing, shift = ["betting", "drawing", "betting"], ["betting", "drawing", "shift", "betting"]

    assert sabacc.win_chance(at_a_betting_step(drawing, 2, draws=True)) < 0.05
    assert sabacc.win_chance(at_a_betting_step(shift, 2)) < 0.05
    assert sabacc.win_chance(at_a_betting_step(shift, 1)) > 0.15
    assert sabacc.win_chance(at_a_betting_step(drawing, 2)) < 0.05
    assert sabacc.win_chance(at_a_betting_step(drawing, 1)) > 0.15


def test_a_chance_from_an_earlier_releases_view_of_a_repeated_step_is_right_or_refused():
    def chance(*step, **how):
        view = at_a_betting_step(*step, **how)
        return sabacc.win_chance(msgspec.structs.replace(view, details={"caller": None}))

    drawing, shift = ["betting", "drawing", "betting"], ["betting", "drawing", "shift", "betting"]

    assert chance(drawing, 2, draws=True) < 0.05
    assert chance(shift, 2) < 0.05
    assert chance(shift, 1) > 0.15
    with pytest.raises(sabacc.Refused, match=r"does not show which.*sample.*review"):
        chance(drawing, 2)


@each_family
def test_a_chance_is_refused_in_the_middle_of_a_play(ruleset):
    game = mid_hand(ruleset)
    export, refused = game.export(), 0
    for event in game.events():
        if event["hand"] == 2 and event["type"] != "turn_started" and "signature" not in event:
            loaded = sabacc.Game.from_export(export, at=event["seq"])
            with pytest.raises(sabacc.Refused, match="middle of a play"):
                sabacc.win_chance(loaded.view(loaded.turn or 0))
            refused += 1
    assert refused


def test_a_chance_is_refused_while_a_shift_has_left_a_rival_with_no_cards():
    game = sabacc.Game("corellian-spike", seats=["a", "b", "c"], seed=3)
    while not game.finished_hands:
        played(game, 1)
    view = sabacc.Game.from_export(game.export(), at=29).view(1)
    assert any(seat.state == "in_hand" and not seat.cards for seat in view.seats)

    with pytest.raises(sabacc.Refused, match="a step at which a seat is to play"):
        sabacc.win_chance(view)
