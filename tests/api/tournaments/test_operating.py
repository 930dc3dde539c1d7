"""What the operator's commands, and a lost step, do to a tournament."""

import json
from functools import partial

import pytest

from sabacc.commands.host import EndGame
from sabacc.model.table import Ends
from sabacc.play.command import HOST
from sabacc.real_cards.counts import ReportStacks
from sabacc.tournament.commands import StartRound
from sabacc.tournament.state import Round
from sabacc_api.access.granting import Grants
from sabacc_api.access.tokens import Tokens
from sabacc_api.accounts.standings import Standings
from sabacc_api.feed.service import Feed
from sabacc_api.games.service import Games
from sabacc_api.problems import Problem
from sabacc_api.tournaments.entries import EntrantRequest, Entries
from sabacc_api.tournaments.reading import TournamentReaders
from sabacc_api.tournaments.service import Tournaments
from tests.support.clients.client import Client, Tournament
from tests.support.clients.commands import command, output_of
from tests.support.crowds.club import AWKWARD, club, tables_of
from tests.support.records.leftovers import tables_mentioning
from tests.support.servers.database_edits import edit_events
from tests.support.servers.embedded import sql
from tests.support.servers.server import Server, environment
from tests.support.servers.workers import lose_events_after
from tests.support.tournament import audited

ONE_HAND = Round(Ends(hands=1))


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def node(url):
    with club(url, name="cantina") as playing:
        yield playing


def start(node, rounds=1):
    terms = {"cards": "real", "rounds": (ONE_HAND,) * rounds, "points": (10, 6)}
    return node.start_tournament(("chat:1", "chat:2"), **terms)


def finish(node, state):
    """Ends the table with the first entrant ahead, and tells the tournament nothing."""
    stacks = tuple(1500 if entrant == 1 else 500 for entrant in state.tables[0].entrants)
    node.send(state.tables[0].game, ReportStacks(1, stacks=stacks))
    node.send(state.tables[0].game, EndGame())
    return state.id


def points(node):
    page = node.parts[Standings].leaderboard(node.host.scope, sort="points", limit=9)
    return [(row.name, row.points) for row in page.accounts]


def test_a_server_takes_the_steps_that_were_left_undone(node, url):
    unclosed, unmapped = finish(node, start(node)), finish(node, start(node))
    unopened = finish(node, start(node, 2))
    node.advance(unopened)
    [drawn] = node.parts[Tournaments].submit(unopened, StartRound(), HOST).state.tables
    # The feed's word of this table is lost with its row, so the rebuild must make up for it.
    sql(url, f"DELETE FROM tournament_tables WHERE tournament = '{unmapped}'")
    game = node.parts[Tournaments].state(unmapped).tables[0].game
    sql(url, f"DELETE FROM feed_outbox WHERE game IN ('{unmapped}', '{game}')")
    output_of("rebuild", env=environment(url))

    with Server(environment(url), workers=2) as server, Client(server.url, node.key) as client:
        for each in (unclosed, unmapped):
            made = {"tournament": {"id": each}, "entrant_tokens": [], "spectator_token": None}
            Tournament(client, made).until(status="ended")

    assert node.parts[Games].state(drawn.game).seq == 3
    assert points(node) == [(AWKWARD, 20), (AWKWARD, 12)]


def test_pruning_saves_it_whole_and_keeps_its_points(node, url, tmp_path):
    ended, running = node.advance(finish(node, start(node))), start(node, 2)
    node.advance(finish(node, running))
    prune = ("prune", "--to", tmp_path, "--ended-before")
    assert "Saved 0 exports" in output_of(*prune, "2020-01-01", env=environment(url))

    assert "Saved 1 export " in output_of(*prune, "2999-01-01", env=environment(url))

    [file] = tmp_path.iterdir()
    report = audited(file.read_bytes(), ())
    assert (file.name, report.findings) == (f"sabacc-{ended.id}.jsonl", ())
    assert report.standings[0].name == AWKWARD
    left = tables_mentioning(url, ended.id, ended.tables[0].game)
    assert left == {"deleted_games", "kept_games", "counted"}
    output_of("rebuild", env=environment(url))
    assert points(node) == [(AWKWARD, 10), (AWKWARD, 6)]
    assert node.parts[Games].state(running.tables[0].game).table.status == "ended"


def test_a_rebuild_brings_back_its_points(node, url):
    node.advance(finish(node, start(node)))
    output_of("rebuild", env=environment(url))
    right = tables_of(url)
    sql(url, "TRUNCATE counted, kept_games, account_totals, tournament_entrants")

    output_of("rebuild", env=environment(url))

    assert tables_of(url) == right
    assert points(node) == [(AWKWARD, 10), (AWKWARD, 6)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE account_totals SET stats = '[1]'",
        """UPDATE kept_games SET metadata = '{"season": "another"}'""",
        "UPDATE counted SET points = 0; UPDATE account_totals SET points = 0",
        "UPDATE feed_items SET at = 'infinity'",
    ],
)
def test_the_audit_finds_a_wrong_result_and_a_rebuild_mends_it(node, url, damage):
    node.advance(finish(node, start(node)))
    output_of("rebuild", env=environment(url))
    node.parts[Feed].catch_up()
    right = tables_of(url)
    sql(url, damage)

    assert "Run `sabacc rebuild`" in command("audit", "--all", env=environment(url)).stdout
    output_of("rebuild", env=environment(url))

    assert tables_of(url) == right


def test_a_damaged_table_hides_the_tournament_from_none_of_its_entrants(node, url):
    state = start(node)
    game, token = state.tables[0].game, node.parts[Entries].tokens_of(state).entrant_tokens[0]
    change = f"UPDATE events SET body = replace(body, '1000', '1100') WHERE game = '{game}'"

    with edit_events(url, game, change), club(url, name="another") as fresh:
        seen = fresh.parts[TournamentReaders].view(state, fresh.parts[Tokens].read(token))

    assert (seen.you.entrant, seen.you.seat_token, len(seen.standings)) == (1, None, 2)


def test_a_table_that_is_drawn_again_after_a_restore_has_other_tokens(
    node, url, new_database, tmp_path
):
    waiting = node.advance(finish(node, start(node, 2)))
    entrant = node.parts[Tokens].read(node.parts[Entries].tokens_of(waiting).entrant_tokens[0])
    output_of("backup", tmp_path / "backup", env=environment(url))
    env = environment(copy := new_database())
    output_of("restore", "--no-reseed", tmp_path / "backup", env=env)

    def seated(parts):
        state = parts[Tournaments].submit(waiting.id, StartRound(), HOST).state
        return parts[TournamentReaders].view(state, entrant).you

    with club(copy) as restored:
        lost, later = seated(node.parts), seated(restored.parts)
        table = restored.parts[Games].state(later.game).table
        admit = partial(restored.parts[Grants].admit, later.game, table=table)
        admit(restored.parts[Tokens].read(later.seat_token))
        with pytest.raises(Problem, match="restored"):
            admit(restored.parts[Tokens].read(lost.seat_token))
    assert (lost.game, lost.seat) == (later.game, later.seat)


def test_the_operators_audit_finds_a_changed_log_and_a_lost_table(node, url):
    ended = node.advance(finish(node, start(node)))
    game = ended.tables[0].game
    assert "1 tournament: 1 sound" in output_of("audit", "--all", env=environment(url))

    for stream, statement in (
        (ended.id, "UPDATE events SET body = replace(body, '1500', '1600')"),
        (game, "DELETE FROM events"),
    ):
        with edit_events(url, stream, f"{statement} WHERE game = '{stream}'"):
            done = command("audit", "--all", env=environment(url))
        assert done.exit_code == 1
        assert f"Tournament {ended.id} failed (chain)" in done.stdout


def test_a_restore_replaces_the_seed_of_the_next_draw(node, url, new_database, tmp_path):
    waiting = node.advance(finish(node, start(node, 2)))
    output_of("backup", tmp_path / "backup", env=environment(url))

    said = output_of("restore", tmp_path / "backup", env=environment(copy := new_database()))

    assert "Reseeded the next draw of 1 tournament." in said
    with club(copy) as restored:
        state = restored.parts[Tournaments].state(waiting.id)
        report = restored.parts[TournamentReaders].audit(state, node.host)
    assert state.next_seed != waiting.next_seed
    assert (report.findings, report.counts.replaced_seeds) == ((), 1)


def works(parts, token):
    try:
        parts[Grants].require_unrevoked(parts[Tokens].read(token))
    except Problem as problem:
        if problem.details.code != "unauthorized":
            raise
        return False
    return True


def test_a_lost_entrys_token_is_not_that_of_whoever_gets_its_number(node, url):
    entries = node.parts[Entries]
    made = entries.create(node.host, {"open": True}, None).tournament
    lost = entries.enter(made.id, node.host, EntrantRequest("Ann"), None)
    lose_events_after(node, made.id, made.seq)
    sql(url, "DELETE FROM token_nonces")

    later = entries.enter(made.id, node.host, EntrantRequest("Bo"), None)

    assert (lost.entrant, works(node.parts, lost.token)) == (1, False)
    assert (later.entrant, works(node.parts, later.token)) == (1, True)


def test_rotating_the_key_ends_a_tournaments_tokens_unless_they_are_kept(node, url):
    state, entries = start(node), node.parts[Entries]
    old = entries.tokens_of(state)
    output_of("keys", "rotate", "cantina", "--no-tokens", env=environment(url))
    assert works(node.parts, old.entrant_tokens[0])

    output_of("keys", "rotate", "cantina", env=environment(url))

    new = entries.tokens_of(state)
    assert not any(works(node.parts, t) for t in (*old.entrant_tokens, old.spectator_token))
    assert all(works(node.parts, t) for t in (*new.entrant_tokens, new.spectator_token))


@pytest.mark.parametrize("leaked", [False, True])
def test_it_goes_on_under_a_new_secret(url, leaked):
    new_secret = "another secret, as long as need be"
    with club(url) as node:
        before = start(node)
        token = node.parts[Entries].tokens_of(before).entrant_tokens[0]
    env = environment(url, SABACC_NEW_SECRET=new_secret)

    output_of("rotate-secret", *["--leaked"] * leaked, env=env)

    with club(url, new_secret, "another") as rotated:
        rotated.host = node.host
        assert works(rotated.parts, token) != leaked
        assert (rotated.advance(before.id).next_seed != before.next_seed) == leaked
        ended = rotated.advance(finish(rotated, before))
        assert points(rotated) == [(AWKWARD, 10), (AWKWARD, 6)]
        assert rotated.parts[TournamentReaders].audit(ended, node.host).findings == ()


def test_a_name_that_was_changed_in_the_export_fails_its_check(node):
    ended = node.advance(finish(node, start(node)))
    export = b"".join(node.parts[TournamentReaders].export(ended, node.host))
    header, own, table = export.splitlines()
    forged = json.loads(own)
    forged["names"]["holders"]["e1"] = "Somebody else"

    [finding] = audited(b"\n".join([header, json.dumps(forged).encode(), table]), ()).findings

    assert "The list of names" in finding.message
