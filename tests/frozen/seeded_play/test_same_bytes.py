"""A game that uses nothing new is written exactly as release 1.0.0 wrote it.

If this fails, the record of an existing kind of game has changed, or a bot chooses differently.
Mend the code: the digests are the release's, and are never made again from later code.
"""

import pytest

from tests.frozen.seeded_play.scenario import digest_of, frozen_games

GAMES = frozen_games()


@pytest.mark.parametrize("ruleset", dict.fromkeys(game["create"]["ruleset"] for game in GAMES))
def test_seeded_play_writes_the_bytes_that_the_release_wrote(ruleset):
    games = [game for game in GAMES if game["create"]["ruleset"] == ruleset]
    assert [game for game in games if digest_of(game) != game["digest"]] == []
