"""Short honest records that between them hold every kind of event."""

import random
from dataclasses import dataclass
from functools import cache

from sabacc.commands import accounts, host, seats
from sabacc.commands.options import ChangeOptions
from sabacc.events import SHARED_EVENTS
from sabacc.play.command import GUEST, HOST, Deal, Stand
from sabacc.record.entries import receipt_for
from sabacc.rulesets import RULESETS
from tests.support.clients.signing import give_keys
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.plays import fold_out, holding, play_out
from tests.support.tables.random_play import play_hands, random_play
from tests.support.tables.reports import count, real_table, report, withdrawal
from tests.support.tables.table import Table, dealt

RANDOM_GAMES = 16

ALL_KINDS = set(SHARED_EVENTS).union(*(rules.events for rules in RULESETS.values()))


@dataclass
class Specimen:
    """The event at `index` of a record with every secret open."""

    entries: list
    index: int

    @property
    def entry(self):
        return self.entries[self.index]

    @property
    def receipt(self):
        return receipt_for(self.entries[-1])


@cache
def specimens(ruleset):
    """By kind of event. Each record is as short as could be found."""
    found = {}
    for table in games_of(ruleset):
        # A reported game stands in for no dealt one, whose shuffle is checked too.
        entries, seen = table.entries, set(found if table.state.table.settings.real_cards else ())
        for index, entry in enumerate(entries):
            if (kind := entry["type"]) not in seen:
                seen.add(kind)
                end = _end_of_witnesses(entries, index)
                if end and (kind not in found or end < len(found[kind].entries)):
                    found[kind] = Specimen(entries[:end], index)
    return found


def _end_of_witnesses(entries, index):
    """One more append follows; after a new seed, the deal that uses it."""
    if entries[index]["type"] in ("game_created", "hand_started", "seed_replaced"):
        deals = (n for n in range(index + 1, len(entries)) if entries[n]["type"] == "hand_started")
        return next((_ends(entries, deal)[0] for deal in deals), None)
    return _ends(entries, index)[:2][-1]


def _ends(entries, index):
    return [n + 1 for n in range(index, len(entries)) if "signature" in entries[n]]


@cache
def games_of(ruleset):
    """Eventful ones, then some that are steered to what chance seldom brings."""
    games = [
        eventful_game(ruleset, random.Random(seed), steps=25, seats=[{}, {}, {}][: 2 + seed % 2])
        for seed in range(RANDOM_GAMES)
    ]
    games += [_timed_table(ruleset), _tournament_table(ruleset)]
    return [*games, _busy_table(ruleset), _signed_table(ruleset), *_STEERED.get(ruleset, list)()]


def _busy_table(ruleset):
    """Every command that is no play, and an end at which everyone has left."""
    rng = random.Random(0)
    table = Table(ruleset=ruleset, seats=[{}, {"open": True}], turn_seconds=30)
    table.send(GUEST, seats.ClaimSeat(1, "Qi'ra")).send(HOST, seats.ReplaceToken(1))
    table.send(GUEST, seats.ClaimSeat(2)).send(HOST, seats.OpenSeat())
    table.send(HOST, accounts.SetAccount("p1", "c2VhbGVk"))
    table.send(HOST, accounts.SetMetadata({"channel": "42"}))
    table.send(0, seats.SitOut()).send(0, seats.SitIn()).send(1, seats.AddEntropy("stir"))
    table.send("operator", host.Reseed()).send(0, seats.AddEntropy("again"))
    while table.state.hand is None:
        table.play(random_play(table, rng))
    table.send("clock", host.RestartClock(table.state.turn_seq))
    table.send(HOST, host.Pause()).send(HOST, host.Resume())
    if not table.refusal(seats.AddChips(seat=0, chips=5), HOST):
        table.send(HOST, seats.AddChips(seat=0, chips=5))
    table.send(HOST, host.VoidHand()).send(HOST, host.Disclose(1))
    table.send(0, {"type": "open_dispute", "hand": 1, "reason": "Why?"})
    transfers = [{"from": 1, "to": 0, "chips": 2}]
    ruling = {"dispute": 1, "outcome": "adjusted", "transfers": transfers}
    play_hands(table.send(HOST, {"type": "rule_on_dispute", **ruling}), rng, 1)
    for seat in (0, 1):
        if table.state.table.status != "ended":
            table.send(seat, seats.Leave())
    return table if table.state.table.status == "ended" else table.send(HOST, host.EndGame())


def _signed_table(ruleset):
    table = play_hands(give_keys(Table(ruleset=ruleset, seats=[{}, {}])), random.Random(0), 1)
    return table if table.state.table.status == "ended" else table.send(HOST, host.EndGame())


def _classic_ties_and_bombs():
    return [
        play_out(holding([10, 9], [11, 8], then=[1, 2])),
        play_out(holding([15, 14], [13, 12])),
    ]


def _changing_stakes():
    """A knock-out with a short ante, both kinds of fold fee, a level and a change by the host."""
    options = {
        "game_ends": "one_left",
        "all_in": "antes_too",
        "sabacc_ante_when": "pot_empty",
        "fold_fee": {"chips": 5, "to": "sabacc_pot"},
    }
    levels = [{"from_hand": 2, "options": {"fold_fee": {"chips": 1, "to": "hand_pot"}}}]
    table = Table(ruleset="mobile", seats=[{"stack": 4}, {}, {}], options=options, levels=levels)
    fold_out(table.send(HOST, ChangeOptions({"sabacc_ante": 5})).play(Deal()))
    return [fold_out(table.play(Deal())).send(HOST, host.EndGame())]


def _missed_blind():
    table = Table(ruleset="centran", seats=[{}] * 3).send(2, seats.SitOut())
    fold_out(table.play(Deal())).send(2, seats.SitIn())
    return [fold_out(table.play(Deal())).send(HOST, host.EndGame())]


def _kessel_options_changed():
    table = Table(ruleset="kessel", seats=[{}, {}], options={"token_choice": "random"})
    table.send(HOST, ChangeOptions({"starting_chips": 3, "tokens_per_player": 1}))
    return play_hands(table, random.Random(0), 1)


def _reported_hands():
    table = real_table(ends={"hands": 2})
    seats = {"stake": 9, "spent": 1, "cards": [3, -2]}, {"stake": 9, "cards": [4, -6]}
    table.send(0, report(table, *seats)).send(1, count(table, 1500, 498, 1000, sabacc_pot=2))
    table.send(HOST, withdrawal(table)).send(HOST, count(table, 500, 1500, 1000))
    return [table.send(HOST, host.EndGame())]


def _spike_tie():
    cards = ["circle:3", "square:3", "circle:-1", "square:-1"]
    return [play_out(dealt("corellian-spike", (50, 50), cards, (1, 2) * 3))]


def _timed_table(ruleset):
    table = Table(ruleset=ruleset, seats=[{}, {}], ends={"minutes": 5})
    return play_hands(table, random.Random(0), 2)


def _tournament_table(ruleset):
    """It is held for a while, and a player leaves."""
    table = Table(
        ruleset=ruleset,
        seats=[{}, {}, {}],
        options={"hand_ante": 1} if ruleset == "corellian-spike" else {},
        ends={"players": 1},
        tournament={"id": "00000000-0000-4000-8000-000000000002", "seq": 6, "hash": "ab" * 32},
    )
    table.send(HOST, host.HoldDeals(True)).send(HOST, host.HoldDeals(False)).send(2, seats.Leave())
    return play_hands(table, random.Random(0), 1)


def _calling_step():
    steps = {"round": ["calling", "drawing"], "call_from_round": 1}
    table = holding([10, 9], [11, 7], ruleset="hyperspace", after_call=[], **steps)
    return [play_out(table.play({"type": "pass"}, {"type": "call_hand"}))]


def _face_up_cards_and_peeks():
    options = {"opening": ["deal", "deal_up"], "plays": {"draw_may_discard": 1}, "max_rounds": 2}
    table = dealt("black-spire", (50, 50), **options).play({"type": "peek"}, {"type": "keep"})
    [face_up] = table.state.live_hand.seats[0].field
    return [play_out(table.play({"type": "peek"}, {"type": "discard", "card": face_up}))]


def _kessel_tokens():
    tokens = "embezzlement", "exhaustion", "direct-transaction", "prime-sabacc"
    return [*map(_token_played, tokens), _kessel_options_changed()]


def _token_played(token):
    table = Table(ruleset="kessel", seats=[{}, {}], options={"tokens_per_player": 1})
    table.play(*[{"type": "pick_token", "token": token}] * 2, Deal())
    table.play({"type": "draw", "pile": "sand_draw"})
    table.play(table.legal()[0])
    table.play(next(play for play in table.legal() if play.kind() == "play_token"))
    table.play(Stand() if Stand() in table.legal() else table.legal()[0])
    return play_hands(table, random.Random(0), 1)


_STEERED = {
    "standard": _classic_ties_and_bombs,
    "corellian-spike": lambda: _spike_tie() + _reported_hands(),
    "hyperspace": _calling_step,
    "black-spire": _face_up_cards_and_peeks,
    "mobile": _changing_stakes,
    "centran": _missed_blind,
    "kessel": _kessel_tokens,
}
