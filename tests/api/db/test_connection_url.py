import pytest
from psycopg.conninfo import conninfo_to_dict

from sabacc_api.db.connection_url import conninfo, starting_with
from sabacc_api.settings import Settings
from tests.support.servers.server import SECRET

PRIMARY = "target_session_attrs=read-write"


@pytest.mark.parametrize(
    ("given", "reached", "expected"),
    [
        (f"host=a,b,c {PRIMARY}", ("b", 5432), "host=b,c,a"),
        (f"host=a,b port=6000 {PRIMARY}", ("b", 6000), "host=b,a port=6000"),
        (f"host=a,a port=6000, {PRIMARY}", ("a", 5432), "host=a,a port=,6000"),
        (f"host=a,b hostaddr=::1,::2 {PRIMARY}", ("b", 5432), "host=b,a hostaddr=::2,::1"),
        (f"host=a {PRIMARY}", ("a", 5432), "host=a"),
        ("host=a,b", ("b", 5432), "host=a,b"),  # b may be a standby
    ],
)
def test_the_host_that_proved_to_be_the_primary_is_tried_first(given, reached, expected):
    found = conninfo_to_dict(starting_with(given, *reached))

    found.pop("target_session_attrs", None)
    assert found == conninfo_to_dict(expected)


def test_a_url_may_set_its_own_keepalives():
    found = conninfo_to_dict(conninfo(Settings("postgresql://db/x?keepalives_idle=99", SECRET)))

    assert (found["keepalives_idle"], found["tcp_user_timeout"]) == ("99", "20000")
