"""Whatever the field, the rounds and the rules, and whoever comes, goes or sleeps."""

import random
from itertools import product

import msgspec
import pytest

from sabacc.commands.host import VoidHand
from sabacc.commands.seats import Leave
from sabacc.play.command import HOST, OPERATOR
from sabacc.real_cards.commands import WithdrawReport
from sabacc.rulesets import RULESETS
from sabacc.tournament import record
from sabacc.tournament.steps import due_at
from tests.support.tables.sampling import sampled
from tests.support.tournament import LocalTournament, audited

CASES = list(product(RULESETS, ("dealt", "real"), range(12)))
QUICK = [
    *((ruleset, "dealt", seed) for seed, ruleset in enumerate(RULESETS)),
    *product(("standard", "kessel"), ("real",), range(3)),
]


def random_terms(ruleset, rng):
    terms = {
        "ruleset": ruleset,
        "table_size": rng.randint(2, 4),
        "late_entry_until": rng.randint(1, 2),
        "break_seconds": rng.choice([0, 30, None]),
        "points": [10, 6, 3],
    }
    if ruleset == "kessel":
        return terms | {"options": {"starting_chips": 2, "tokens_per_player": rng.randint(0, 1)}}
    options = {"hand_ante": 4, "all_in": rng.choice(["always", "bets_only", "never"])}
    unit = rng.choice(["from_hand", "from_minute"])
    levels = [{unit: n, "options": {"hand_ante": 4 << n}} for n in (1, 2, 3, 5)]
    rounds = [random_round(rng) for _ in range(rng.randint(1, 2))]
    return terms | {
        "options": options,
        "stack": 40,
        "levels": rng.choice([None, levels]),
        "rounds": [*rounds, random_round(rng) | {"repeat": False}],
    }


def random_round(rng):
    return {
        "ends": rng.choice([{"hands": 1}, {"hands": 3}, {"minutes": 1}, {"players": 1}]),
        "advance": rng.choice(["all", "all", {"per_table": 2}, {"overall": 3}]),
        "chips": rng.choice(["carry", "carry", "reset"]),
        "repeat": rng.random() < 0.4,
    }


def interrupt(tournament, rng):
    """Something that people do, if it is allowed now."""
    entrant = rng.choice(tournament.state.entrants).number
    command, by = rng.choice(
        [
            ("withdraw", entrant),
            ({"type": "enter", "ciphertext": "late"}, HOST),
            ({"type": "enter", "ciphertext": "again", "again": entrant}, HOST),
            ({"type": "entropy", "value": "stir"}, entrant),
            ("pause", HOST),
            ("reseed", OPERATOR),
            (rng.choice(["end_round", "end_round", "end_round", "end"]), HOST),
        ]
    )
    if not tournament.refusal(command, by):
        tournament.send(command, by)


def one_thing_happens(tournament, rng):
    """The server takes its steps late and in any order, as nodes that crash and race would."""
    state, steps = tournament.state, tournament.steps()
    tables = [tournament.games[t.game] for t in state.tables if t.game in tournament.games]
    live = [table for table in tables if table.state.table.status == "active"]
    if rng.random() < (0.01 if live else 0.15):
        interrupt(tournament, rng)
    elif steps and (not live or rng.random() < 0.3):
        tournament.take(rng.choice(steps))
    elif live:
        table = rng.choice(live)
        real = state.terms.real_cards
        undo = WithdrawReport(table.result.hand) if real and table.result else VoidHand()
        command, by = rng.choice([(Leave(), rng.randrange(2)), (undo, HOST)])
        table.now = max(table.now, tournament.now) + 1000
        if rng.random() < (0.2 if real else 0.01) and not table.refusal(command, by):
            table.send(by, command)
        else:
            tournament.move(table)
        tournament.now = table.now
    elif state.paused:
        tournament.send("resume")
    elif due_at(state):
        tournament.now = max(tournament.now, due_at(state))
    else:
        tournament.send("enter" if len(tournament.still_in) < 2 else "start_round")


@pytest.mark.parametrize("case", sampled(CASES, QUICK), ids=lambda case: "-".join(map(str, case)))
def test_it_ends_with_every_chip_counted_everyone_placed_and_a_record_that_verifies(case):
    ruleset, cards, seed = case
    rng = random.Random(f"{ruleset} {seed}")
    entrants = [{"ciphertext": f"account {n}"} for n in range(rng.randint(2, 9))]
    tournament = LocalTournament(
        seed=seed, entrants=entrants, cards=cards, **random_terms(ruleset, rng)
    )
    tournament.absent = {n for n in range(1, 10) if rng.random() < 0.3}
    tournament.send("start_round")
    for _ in range(20_000):
        if tournament.state.status == "ended":
            break
        one_thing_happens(tournament, rng)

    seen, chips = tournament.view, msgspec.structs.asdict(tournament.view.chips)
    assert seen.status == "ended"
    assert chips.pop("entered") + chips.pop("handed_out") == sum(chips.values())
    assert ruleset == "kessel" or seen.chips.spent == 0
    places = [row.place for row in seen.standings]
    assert places == [1 + sum(other < place for other in places) for place in sorted(places)]
    assert places == [tournament.state.entrant(row.entrant).place for row in seen.standings]
    assert len(list(record.tell(tournament.entries))) == seen.seq
    report = audited(tournament.export())
    assert report.findings == ()
    assert [reason.check for reason in report.reasons] == (["shuffle"] if cards == "real" else [])
    assert (report.standings, report.counts.tables) == (seen.standings, len(tournament.games))
