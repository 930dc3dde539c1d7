import json

import pytest

import sabacc


def test_an_audit_takes_its_input_as_bytes_text_or_parsed_json():
    game = sabacc.Game(seats=["North", "South"], seed=1)
    export, [key] = game.export(), game.keys
    served_keys = {"keys": [{"id": "any", "public_key": key}]}

    assert sabacc.audit(export.decode(), keys=key).checks.signatures == "passed"
    assert sabacc.audit(json.loads(export), keys=served_keys).checks.signatures == "passed"


def test_a_receipt_from_later_in_the_game_fails_an_export_that_stops_short_of_it():
    game = sabacc.Game(seats=["North", "South"], seed=1)
    early = game.export()
    game.play(0, {"type": "deal"})
    last = json.loads(game.export())["events"][-1]
    receipt = {name: last[name] for name in ("game", "seq", "hash", "signature")}

    assert sabacc.audit(early, keys=game.keys, receipts=[receipt]).verdict != "verified"
    assert sabacc.audit(early, keys=game.keys).verdict == "verified"


def test_a_views_odds_are_those_of_its_cards():
    game = sabacc.Game(seats=["North", "South"], seed=1)
    game.play(0, {"type": "deal"})
    view = game.view(1)
    assert sabacc.odds(view) == sabacc.odds(view.seats[1].cards)


def unplayed_view():
    return sabacc.Game(seats=["North", "South"]).view(1)


@pytest.mark.parametrize(
    ("call", "code", "field"),
    [
        (lambda: sabacc.audit(b"{"), "invalid", "export"),
        (lambda: sabacc.audit(object()), "invalid", "export"),
        (lambda: sabacc.audit(b"{}", keys=["abc"]), "invalid", "keys"),
        (lambda: sabacc.verdict([]), "invalid", "hands"),
        (lambda: sabacc.verdict([[1, 2]], ruleset="poker"), "invalid", "ruleset"),
        (lambda: sabacc.verdict([[1, 2]], target=5), "invalid", "target"),
        (lambda: sabacc.settle([{"stack": 1}, {}]), "invalid", "seats.1.stack"),
        (lambda: sabacc.odds(unplayed_view()), "conflict", None),
        (lambda: sabacc.odds(unplayed_view(), seen=[3]), "invalid", "seen"),
        (lambda: sabacc.bot_play(unplayed_view()), "not_your_turn", None),
        (lambda: sabacc.bot_play(unplayed_view(), "harder"), "invalid", "level"),
    ],
)
def test_bad_input_is_refused_by_its_field(call, code, field):
    with pytest.raises(sabacc.Refused) as raised:
        call()
    assert (raised.value.code, raised.value.field) == (code, field)
