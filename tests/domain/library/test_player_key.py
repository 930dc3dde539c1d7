"""`sabacc.PlayerKey`, as the library's user has it."""

import msgspec
import pytest

import sabacc

PRIVATE = "11" * 32


def keyed_game(ruleset="standard", **settings):
    game = sabacc.Game(ruleset, seats=["North", "South"], seed=7, **settings)
    keys = [sabacc.PlayerKey(PRIVATE), sabacc.PlayerKey("22" * 32)]
    for seat, key in enumerate(keys):
        game.play(seat, {"type": "set_key", "public_key": key.public_key})
    return game, keys


def play(game, keys, action=None):
    view = game.view(game.turn)
    signed = keys[game.turn].sign(view, action or sabacc.bot_play(view, "easy"))
    game.play(game.turn, signed)
    return signed


def refusal(function, *arguments, **keywords):
    with pytest.raises(sabacc.Refused) as caught:
        function(*arguments, **keywords)
    return caught.value.code, caught.value.field


@pytest.mark.parametrize("ruleset", ["standard", "corellian-spike", "coruscant-shift", "kessel"])
def test_a_signed_game_verifies_and_one_seed_still_gives_one_record(ruleset):
    def exported():
        game, keys = keyed_game(ruleset)
        while game.finished_hands < 2 and game.turn is not None:
            play(game, keys)
        if game.turn is not None:
            game.play("host", {"type": "end_game"})
        return game.export(), game.keys, [key.public_key for key in keys]

    export, server_keys, player_keys = exported()

    assert sabacc.audit(export, keys=server_keys, player_keys=player_keys).verdict == "verified"
    stranger = sabacc.PlayerKey().public_key
    assert sabacc.audit(export, keys=server_keys, player_keys=stranger).verdict == "failed"
    assert exported()[0] == export


def test_a_key_can_be_set_in_the_middle_of_a_game():
    game, key = sabacc.Game(seats=["North", "South"], seed=7), sabacc.PlayerKey()
    game.play(0, {"type": "deal"})
    assert refusal(key.sign, game.view(1), {"type": "fold"}) == ("invalid", "view")

    game.play(1, {"type": "set_key", "public_key": key.public_key})
    assert refusal(game.play, 1, {"type": "fold"}) == ("unsigned", None)
    game.play(1, key.sign(game.view(1), {"type": "fold"}))

    assert sabacc.audit(game.export(), keys=game.keys, player_keys=key.public_key).findings == ()


@pytest.mark.parametrize("card", ["coins:7", "7 of Coins", 7, "7"])
def test_a_loose_action_is_signed_as_the_record_spells_it(card):
    game, keys = keyed_game(script=[{"cards": ["coins:7", "coins:2", "star", "coins:3"]}])
    while not any(action["type"] == "trade" for action in game.view(game.turn).legal_actions):
        legal = game.view(game.turn).legal_actions
        play(game, keys, next(a for a in legal if a["type"] in ("deal", "call", "check")))
    view, loose = game.view(1), {"type": "Trade", "card": card}

    signed = keys[1].sign(view, loose)

    assert signed == keys[1].sign(msgspec.to_builtins(view), {"type": "trade", "card": "coins:7"})
    assert refusal(keys[1].sign, view, {"type": "trade", "card": 9}) == ("invalid", "card")
    game.play(1, signed | loose)
    assert "coins:7" not in game.view(1).seats[1].cards


def test_bad_input_is_refused_by_name():
    game, [key, _] = keyed_game()
    deal = {"type": "deal"}

    assert refusal(sabacc.PlayerKey, "abc") == ("invalid", "private_key")
    assert refusal(key.sign, game.view(), deal) == ("invalid", "view")
    assert refusal(key.sign, {"id": 1}, deal) == ("invalid", "view")
    assert refusal(key.sign, game.view(0), deal | {"seen_seq": 1}) == ("invalid", "seen_seq")
    assert refusal(game.play, 0, deal | {"proof": {"salt": "x"}}) == ("invalid", "proof.salt")
    assert refusal(sabacc.audit, game.export(), player_keys="abc") == ("invalid", "player_keys")
    assert PRIVATE not in repr(key)
