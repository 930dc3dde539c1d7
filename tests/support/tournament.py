"""A tournament and its tables in memory, run by the steps that the server would take."""

import io
import random

import msgspec

from sabacc.commands.host import EndGame, TimeOut
from sabacc.library.local_game import LocalGame
from sabacc.library.refused import Refused
from sabacc.model import timestamps
from sabacc.model.canonical import canonical
from sabacc.model.refusal import Refusal
from sabacc.play.command import CLOCK, HOST, CommandEnvelope
from sabacc.real_cards.counts import ReportStacks
from sabacc.record.export import export_chunks
from sabacc.rulesets import rules_of
from sabacc.tournament import record
from sabacc.tournament.audit import audit_tournament
from sabacc.tournament.commands import StartRound
from sabacc.tournament.engine import COMMANDS, decide
from sabacc.tournament.export import access_to, read_records, tournament_chunks
from sabacc.tournament.state import BLANK
from sabacc.tournament.steps import OpenTable, TellTable, TellTournament, due_at, table_step
from sabacc.tournament.terms import CreateTournament
from sabacc.tournament.views import view
from tests.support.records.exports import HOST_VIEWER, TRUSTED
from tests.support.tables.random_play import random_play
from tests.support.tables.table import SIGNER, START, Table

TOURNAMENT = "00000000-0000-4000-8000-000000000002"


class TournamentTable(Table):
    def __init__(self, game, command, seed, now):
        self.rules_version, self.random, self.events = None, random.Random(seed), []
        LocalGame.__init__(self, command, id=game, signer=SIGNER, random_bytes=self._bytes, now=now)


class LocalTournament:
    """`create` is the command's JSON, and `field` a number of entrants. Chance follows `seed`."""

    def __init__(self, field=0, seed=0, **create):
        self.random = random.Random(seed)
        self.now, self.state, self.entries, self.games = START, BLANK, [], {}
        self.absent = set()  # the entrants whose turns all time out
        entrants = [{"name": f"Player {n + 1}"} for n in range(field)]
        body = {"host": "host-1", "entrants": entrants, **create}
        self.send(msgspec.convert(body, CreateTournament))

    def envelope(self, command, by):
        if isinstance(command, str):
            command = {"type": command}
        if isinstance(command, dict):
            command = msgspec.convert(command, COMMANDS[command["type"]])
        return CommandEnvelope(command, by, self.now, self.random.randbytes(32).hex())

    def refusal(self, command, by=HOST):
        """Why the command would be refused, or None. Nothing changes."""
        decision = decide(self.state, self.envelope(command, by))
        return decision if isinstance(decision, Refusal) else None

    def send(self, command, by=HOST):
        """Carries out a command, given as a value, as JSON or by its type. Raises Refused."""
        envelope = self.envelope(command, by)
        decision = decide(self.state, envelope)
        if isinstance(decision, Refusal):
            raise Refused(decision)
        return self.append(envelope, decision)

    def append(self, envelope, decision):
        sealed = record.seal(
            TOURNAMENT, self.state, envelope, decision, SIGNER, self.random.randbytes
        )
        entries = msgspec.json.decode(canonical(sealed))
        self.entries += entries
        self.state = record.replay(entries, self.state)
        return self

    def steps(self):
        state, due = self.state, due_at(self.state)
        if due is not None and due <= self.now:
            return [TellTournament(StartRound())]
        games = {t.game: self.games[t.game].state for t in state.tables if t.game in self.games}
        steps = (table_step(state, table, games.get(table.game)) for table in state.tables)
        return [step for step in steps if step]

    def take(self, step):
        if isinstance(step, OpenTable):
            assert step.game not in self.games
            seed = self.random.random()
            self.games[step.game] = TournamentTable(step.game, step.command, seed, self.now)
        elif isinstance(step, TellTable):
            table = self.games[step.game]
            table.now = max(table.now, self.now)
            table.send(HOST, step.command)
        else:
            self.send(step.command, CLOCK)

    def catch_up(self):
        """Takes every step that is due."""
        while steps := self.steps():
            for step in steps:
                self.take(step)
        return self

    def start(self, *tables):
        return self.send({"type": "start_round", "tables": tables or None}).catch_up()

    @property
    def tables(self):
        """The games of the latest round."""
        return [self.games[table.game] for table in self.state.tables]

    def move(self, table):
        """One play or report, or a time-out where the server or an absent entrant is on turn."""
        state, drawn = table.state, self.state.table_with_game(table.id)
        if state.table.settings.real_cards:
            table.send(HOST, EndGame() if state.table.end_due else self._random_count(state))
        elif state.deadline and (state.hand is None or drawn.entrants[state.turn] in self.absent):
            table.now = max(table.now, timestamps.from_text(state.deadline))
            table.send(CLOCK, TimeOut(state.turn_seq))
        else:
            table.play(random_play(table, self.random))

    def _random_count(self, state):
        """One player who is still in has lost some or all of its chips to another."""
        table = state.table
        stacks = [seat.stack for seat in table.seats]
        loser, winner = self.random.sample(rules_of(state).dealt_in(table), 2)
        lost = min(stacks[loser], self.random.randint(1, 2 * stacks[loser]))
        stacks[loser] -= lost
        stacks[winner] += lost
        return ReportStacks(table.hand + 1, stacks=tuple(stacks), sabacc_pot=table.sabacc_pot)

    def play_tables(self):
        """Plays every table to its end, and does not tell the tournament."""
        for table in self.tables:
            while table.state.table.status != "ended":
                self.move(table)
        self.now = max(self.now, *(table.now for table in self.tables))
        return self

    def play_round(self):
        return self.play_tables().catch_up()

    def wait_for_round(self):
        self.now = max(self.now, due_at(self.state))
        return self.catch_up()

    def play_out(self):
        while self.state.status != "ended":
            if self.state.status == "playing":
                self.catch_up().play_round()
            elif due_at(self.state):
                self.wait_for_round()
            else:
                self.start()
        return self

    def export(self, viewer=HOST_VIEWER):
        own = export_chunks(self.entries, access_to(self.state), TRUSTED, SIGNER)
        tables = ([table.export(viewer)] for table in self.games.values())
        return b"".join(tournament_chunks(own, tables))

    @property
    def view(self):
        return view(self.state)

    @property
    def places(self):
        return {row.entrant: row.place for row in self.view.standings}

    @property
    def still_in(self):
        return [entrant.number for entrant in self.state.still_in]


def audited(export, trusted=TRUSTED, **evidence):
    return audit_tournament(
        read_records(io.BufferedReader(io.BytesIO(export))), trusted, **evidence
    )
