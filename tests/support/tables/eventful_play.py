"""Random play at a restless table: players come and go, clocks run out, the host steps in."""

from sabacc.commands import disputes, host, seats
from sabacc.commands.options import ChangeOptions
from sabacc.model import timestamps
from sabacc.model.table import Transfer
from sabacc.play.command import CLOCK, GUEST, HOST, OPERATOR, Deal
from sabacc.rulesets import RULESETS, rules_of
from tests.support.tables.random_play import random_options, random_play, random_table
from tests.support.tables.random_stakes import random_change, random_stakes


def eventful_game(ruleset, rng, steps=80, each=lambda table: None, end=True, **create):
    """A game of about so many commands, then played to its end. Calls `each` after every one."""
    rules = RULESETS[ruleset]
    options = create["options"] if "options" in create else random_options(rules, rng)
    create = {
        "options": options,
        **random_stakes(rules, rng, options),
        "reveal": rng.choice(["after_hand", "after_game", "referee"]),
        "turn_seconds": rng.choice([None, 30, 30]),
        "auto_deal": rng.random() < 0.3,
        **create,
    }
    table = random_table(ruleset, rng, **create)
    each(table)
    for _ in range(steps):
        if _playable(table) and rng.random() < 0.7:
            _play(table, rng)
        elif not send_table_command(table, rng):
            continue
        each(table)
    if end:
        _finish(table, rng, each)
    return table


def send_table_command(table, rng):
    """Tries one random command that is no play, and says whether it was accepted."""
    by, command = random_table_command(table, rng)
    if isinstance(command, host.TimeOut) and table.state.deadline:
        table.now = max(table.now, timestamps.from_text(table.state.deadline))
    if table.refusal(command, by):
        return False
    table.send(by, command)
    return True


def random_table_command(table, rng):
    """A sender and a command, which the table may well refuse."""
    state, at = table.state, table.state.table
    if at.status == "paused" and rng.random() < 0.4:
        return HOST, host.Resume()
    if rng.random() < 0.06:
        rules = rules_of(state)
        return HOST, ChangeOptions(
            random_change(rules, rng, rules.next_options(at), at.hand + 1)[0]
        )
    numbers = range(len(at.seats))
    seat, other = rng.sample(numbers, 2)
    resting = [n for n in numbers if at.seats[n].sitting_out] or [seat]
    invitations = [s.invitation for s in at.seats if s.invitation] or [1]
    hand = rng.randint(1, max(1, at.hand))
    dispute = rng.choice([d.dispute for d in at.open_disputes] or [1])
    transfers = (Transfer(seat, other, rng.choice([1, 7, 40, 5000])),)
    weighted = [
        (8, CLOCK, host.TimeOut(state.turn_seq)),
        (1, CLOCK, host.RestartClock(state.turn_seq)),
        (1, seat, seats.AddEntropy(f"noise {rng.randrange(1000)}")),
        (1, seat, seats.SitOut()),
        (4, rng.choice(resting), seats.SitIn()),
        (1.5, seat, seats.Leave()),
        (0.5, HOST, seats.RemovePlayer(seat)),
        (3, HOST, seats.AddChips(seat=seat, chips=rng.randint(1, 200))),
        (3, HOST, seats.OpenSeat(stack=rng.choice([None, 0, 80]))),
        (0.5, HOST, seats.OpenSeat(bot=rng.choice(["easy", "hard"]))),
        (5, GUEST, seats.ClaimSeat(rng.choice(invitations), rng.choice([None, "Qi'ra"]))),
        (1, HOST, seats.ReplaceToken(rng.choice([None, seat, other]))),
        (1, HOST, host.Pause()),
        (1, HOST, host.VoidHand()),
        (1, HOST, host.Disclose(hand)),
        (2, rng.choice([HOST, seat]), disputes.OpenDispute(hand, "That cannot be right.")),
        (2, HOST, disputes.RuleOnDispute(dispute, "adjusted", "Agreed.", transfers)),
        (0.5, HOST, disputes.RuleOnDispute(dispute, "dismissed")),
        (0.3, OPERATOR, host.Reseed()),
    ]
    [(_, by, command)] = rng.choices(weighted, [weight for weight, _, _ in weighted])
    return by, command


def _playable(table):
    return table.state.turn is not None and table.state.table.status == "active"


def _play(table, rng):
    play = random_play(table, rng)
    away = table.state.table.seats[table.state.turn].away
    by_host = isinstance(play, Deal) and (away or rng.random() < 0.2)
    table.send(HOST if by_host else table.state.turn, play)


def _finish(table, rng, each):
    if table.state.table.status == "paused":
        each(table.send(HOST, host.Resume()))
    if table.state.table.status != "ended":
        each(table.send(HOST, host.EndGame()))
    for _ in range(10_000):
        if table.state.table.status == "ended":
            return
        _play(table, rng)
        each(table)
    raise AssertionError("The last hand never ended.")
