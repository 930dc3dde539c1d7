"""What a table costs PostgreSQL: python -m tests.benchmarks.sizing"""

import random

from sabacc.commands.create import NewSeat
from sabacc.engine import legal_plays
from sabacc_api.access.tokens import Caller
from sabacc_api.games.service import Games, Intent
from sabacc_api.http.incoming import idempotency_key_of
from sabacc_api.recovery.backups import TABLES
from tests.benchmarks.rig import postgres, sql
from tests.support.crowds.club import club

GAMES = 1000
HANDS = 2


def play(playing, rng):
    """The tables take turns, so that indexes fill as they do in service. Returns the plays made."""
    games, seats = playing.parts[Games], tuple(NewSeat(f"Player {n}") for n in range(4))
    live = [playing.create(f"game {n}", seats, turn_seconds=3600) for n in range(GAMES)]
    plays = 0

    def intend(state):
        choices = [play for play in legal_plays(state, state.turn) if play.kind() != "fold"]
        return Intent(rng.choice(choices), state.turn)

    while live:
        game, plays = live.pop(0), plays + 1
        attempt = idempotency_key_of(Caller("p1", game), str(plays), b"")
        state = games.submit(game, intend, attempt).state
        if state.turn is not None and state.finished_hands < HANDS:
            live.append(game)
    return plays


def main():
    with postgres() as database, club(url := database("sizing")) as playing:
        [(start,)] = sql(url, "SELECT pg_current_wal_lsn()")
        plays = play(playing, random.Random(6))
        [(written,)] = sql(url, "SELECT pg_current_wal_lsn() - %s", start)
        [(hands,)] = sql(url, "SELECT count(*) FROM hands")
        print(f"{GAMES:,} games, {hands:,} hands, {plays:,} plays")
        print(f"write-ahead log: {written / plays:,.0f} bytes a play")
        for table in TABLES:
            [(rows, size)] = sql(
                url, f"SELECT count(*), pg_total_relation_size(%s) FROM {table}", table
            )
            if rows >= GAMES / 2:
                print(f"{table}: {size / rows:,.0f} bytes a row, {size / plays:,.0f} a play")


if __name__ == "__main__":
    main()
