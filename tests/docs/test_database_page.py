from types import SimpleNamespace

from tests.support.club import club
from tests.support.server import environment
from tests.support.shell_examples import run_examples


def test_the_way_to_back_up_and_restore_works(new_database):
    with club(url := new_database()) as playing:
        playing.fill()
    env = environment(url, EMPTY_DATABASE=new_database())

    run_examples("docs/database.md", SimpleNamespace(env=env, url="", key=""))
