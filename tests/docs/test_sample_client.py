import subprocess
import sys
from contextlib import ExitStack, contextmanager

from tests.support.client import Client, Game
from tests.support.server import ROOT, Server, environment
from tests.support.streams import Stream


@contextmanager
def joined(game, code, name):
    command = [sys.executable, ROOT / "docs/examples/client.py", game.client.url, game.id]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, code, name], **output) as client:
        try:
            yield client
        finally:
            client.kill()


def test_two_sample_clients_play_on_through_a_killed_server(new_database):
    env = environment(new_database())
    with ExitStack() as stack:
        first = stack.enter_context(Server(env))
        with Client(first.url, first.key) as api:
            game = api.create([{"open": True}, {"open": True}])
            codes = zip(game.created["join_codes"], ("North", "South"), strict=True)
            players = [stack.enter_context(joined(game, *seat)) for seat in codes]
            with Stream(game) as stream:
                stream.view(lambda view: view["hand"] >= 2)
            first.kill()

        second = stack.enter_context(Server(env, port=first.port))
        game = Game(stack.enter_context(Client(second.url, first.key)), game.created)
        with Stream(game) as stream:
            resumed_at = stream.view()["hand"]
            stream.view(lambda view: view["hand"] > resumed_at + 1)
        game.act("host", "end_game").ok()
        said = [player.communicate(timeout=30)[0] for player in players]

        seats = game.view()["seats"]
        assert said == [f"{seat['name']} ends with {seat['stack']} chips.\n" for seat in seats]
        assert api_audit(game) == "verified"


def test_the_sample_client_says_why_a_code_is_refused(api):
    with joined(api.create(), "1-AAAA", "North") as client:
        assert "not a join code" in client.communicate(timeout=30)[0]
        assert client.returncode == 1


def api_audit(game):
    return game.client.post("/v1/audits", game.get("/export").raw, game.client.key).ok()["verdict"]
