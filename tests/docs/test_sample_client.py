import subprocess
import sys
from contextlib import ExitStack, contextmanager

import sabacc
from tests.support.clients.client import Client, Game
from tests.support.clients.streams import Stream
from tests.support.servers.server import ROOT, Server, environment


@contextmanager
def joined(folder, game, code, name):
    command = [sys.executable, ROOT / "docs/examples/client.py", game.client.url, game.id]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, code, name], cwd=folder, **output) as client:
        try:
            yield client
        finally:
            client.kill()


def test_two_sample_clients_play_on_through_a_killed_server(new_database, tmp_path):
    env = environment(new_database())
    with ExitStack() as stack:
        first = stack.enter_context(Server(env))
        with Client(first.url, first.key) as api:
            game = api.create([{"open": True}, {"open": True}])
            codes = zip(game.created["join_codes"], ("North", "South"), strict=True)
            players = [stack.enter_context(joined(tmp_path, game, *seat)) for seat in codes]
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
        report = audit_by_what_they_kept(game, tmp_path)
        assert report.verdict == "verified"
        assert [(seat.set_on, seat.unsigned) for seat in report.seats] == [("claimed", 0)] * 2
        # A client cannot add entropy before the other deals, unless it had a turn in between.
        assert [len(deal.seats) for deal in report.entropy if deal.hand > 1] == [2] * (
            report.counts.hands - 1
        )


def test_the_sample_client_says_why_a_code_is_refused(api, tmp_path):
    with joined(tmp_path, api.create(), "1-AAAA", "North") as client:
        assert "not a join code" in client.communicate(timeout=30)[0]
        assert client.returncode == 1


def audit_by_what_they_kept(game, folder):
    public_keys = [path.read_text() for path in folder.glob("*.pub")]
    receipts = [path.read_text() for path in folder.glob("*.receipts")]
    assert len(public_keys) == len(receipts) == 2
    return sabacc.audit(
        game.get("/export").raw,
        keys=game.client.get("/v1/keys").raw,
        receipts=receipts,
        player_keys=public_keys,
    )
