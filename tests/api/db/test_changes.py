import pytest

from sabacc_api.db.changes import Write
from sabacc_api.db.tables import games


def test_a_write_that_would_be_made_even_after_a_lost_race_is_refused():
    with pytest.raises(ValueError, match="insert_row"):
        Write(games.delete())
