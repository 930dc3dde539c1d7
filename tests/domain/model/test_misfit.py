import pytest

from sabacc.commands.create import CreateGame
from sabacc.model.misfit import misfit

GAME = {"host": "club", "seats": [{}, {}]}


@pytest.mark.parametrize(
    ("change", "path", "cause"),
    [
        ({"seats": [{}, {"stak": 1}]}, "seats.1.stak", "unknown field"),
        ({"seats": [{"bot": "genius"}, {}]}, "seats.0.bot", "unknown choice"),
        ({"seats": [{"bot": 3}, {}]}, "seats.0.bot", "other"),
        ({"levels": [{"from_hand": 2}]}, "levels.0.options", "missing field"),
        ({"script": [None, {"dice": [1, 7]}]}, "script.1.dice.1", "other"),
        ({"metadata": {"room": 4}}, "metadata.room", "other"),
        ({"seats": 2}, "seats", "other"),
    ],
)
def test_the_innermost_part_at_fault_is_found(change, path, cause):
    found = misfit(CreateGame, GAME | change)

    assert (".".join(found.path), found.cause) == (path, cause)


def test_a_value_that_fits_has_no_misfit():
    assert misfit(CreateGame, {"type": CreateGame.kind(), **GAME}) is None
