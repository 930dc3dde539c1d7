"""The server as a process: its socket, its terminal and its temporary files."""

import os
import pty
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from urllib.request import Request, urlopen

import pytest

from sabacc_api.embedded import Cluster
from sabacc_api.server.gunicorn_app import listen
from tests.support.clients.client import Client
from tests.support.servers.embedded import eventually, stopped_cleanly
from tests.support.servers.postgres import copy_new_cluster
from tests.support.servers.server import COMMAND, Server, environment

# Runs a command with standard input as its controlling terminal, as a terminal emulator does.
IN_A_TERMINAL = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"


def workers_of(server):
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).splitlines()
    pairs = [map(int, line.split()) for line in listed]
    return {pid for pid, parent in pairs if parent == server.process.pid}


def heed_hangups():
    """A child would ignore them if the tests were run under nohup."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def metric(client, name):
    found = re.search(rf"^{name} (\S+)$", client.get("/metrics").text, re.MULTILINE)
    return found and float(found[1])


def test_a_connection_made_before_the_workers_start_sends_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_closing_the_terminal_stops_the_server_and_its_database(tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    copy_new_cluster(Cluster.of(tmp_path / "data"))
    env = environment(SABACC_DATA_DIR=tmp_path / "data", TMPDIR=temporary)
    window, terminal = pty.openpty()
    command = [sys.executable, "-c", IN_A_TERMINAL, *COMMAND, "serve", "--port=0", "--workers=1"]
    process = subprocess.Popen(command, stdin=terminal, env=env, preexec_fn=heed_hangups)
    os.close(terminal)
    try:
        with open(window, "rb") as screen:
            url = next(line for line in screen if b"served at" in line).split()[-1].decode()
            with Client(url, None) as client:
                assert client.get("/readyz").status == 200
        assert process.wait(30) == 0
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert stopped_cleanly(tmp_path / "data")
    assert list(tmp_path.glob("data/metrics-*")) == []


def test_under_nohup_a_hangup_disturbs_nothing(new_database):
    server = Server(environment(new_database()), command=["nohup", *COMMAND])
    with server, Client(server.url, server.key) as client:
        game, workers = client.create(), workers_of(server)

        os.killpg(server.process.pid, signal.SIGHUP)

        game.act("host", "deal").ok()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.5)
        assert workers_of(server) == workers


def test_a_demo_that_is_stopped_takes_its_server_and_its_folder_with_it(tmp_path):
    env = environment(TMPDIR=tmp_path)
    with subprocess.Popen(
        [*COMMAND, "demo"], env=env, stdout=subprocess.DEVNULL, preexec_fn=heed_hangups
    ) as demo:
        eventually(lambda: list(tmp_path.glob("sabacc-demo-*/secret")))
        demo.send_signal(signal.SIGHUP)
    assert demo.returncode == 128 + signal.SIGHUP
    assert list(tmp_path.glob("sabacc-demo-*")) == []


def test_metrics_outlast_a_cleaned_temporary_directory_and_a_killed_worker(new_database, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    with Server(environment(new_database(), TMPDIR=temporary)) as server:
        with Client(server.url, server.key) as client:
            created = client.create().created
            events = f"{server.url}/v1/games/{created['game']['id']}/events"
            headers = {"Authorization": f"Bearer {server.key}", "Accept": "text/event-stream"}
            with urlopen(Request(events, headers=headers)) as stream:
                stream.readline()
                shutil.rmtree(temporary)
                assert metric(client, "sabacc_open_streams") == 1
                seq = client.create().created["game"]["seq"]
                before = metric(client, "sabacc_events_total")
                assert before == created["game"]["seq"] + seq

                [worker] = workers_of(server)
                os.kill(worker, signal.SIGKILL)
                eventually(lambda: workers_of(server) - {worker})

        with Client(server.url, server.key) as client:
            seq = client.create().act("host", "deal").ok()["game"]["seq"]
            assert metric(client, "sabacc_events_total") == before + seq
            assert metric(client, "sabacc_open_streams") == 0
        assert "fault" not in server.log()
