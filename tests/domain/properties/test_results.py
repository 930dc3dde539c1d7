"""Results account for every chip, at every step of eventful games."""

import random
from collections import Counter

import pytest

from sabacc.commands import host, seats
from sabacc.events.base import ChipsMoved, evolve
from sabacc.model.state import BLANK
from sabacc.play.command import HOST, Deal
from sabacc.results import add_up, results, results_of, tallies_in
from sabacc.rulesets import RULESETS
from tests.support.records.exports import commands_in
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.plays import fold_out
from tests.support.tables.table import Table

LOSSES = ("investment_lost", "tax_paid")


class Door:
    """Counts the chips that come to the table and go from it, without the fold's arithmetic."""

    def __init__(self):
        self.state, self.seen = BLANK, set()
        self.brought, self.taken, self.hands = Counter(), Counter(), Counter()
        self.lost = self.lost_before_the_hand = 0
        self.dealt_to = {}

    def watch(self, event):
        kind, before = event.__struct_config__.tag, self.state.table.seats
        self.state = evolve(self.state, event)
        self.seen.add(kind)
        player = before[event.seat].player if isinstance(event, ChipsMoved) else None
        if kind == "game_created":
            self.brought.update({s.player: s.stack for s in event.table.seats if s.player})
        elif kind == "player_seated":
            self.brought[event.player] += self.state.stack(event.seat)
        elif kind in ("chips_added", "stock_reduced") and player:
            self.brought[player] += event.chips if kind == "chips_added" else -event.chips
        elif kind == "player_left" and player:
            self.taken[player] += event.chips
        elif kind == "sabacc_pot_sent_on":
            self.taken[self.dealt_to[event.seat]] += event.chips
        elif kind in LOSSES:
            self.lost += event.chips
        elif kind == "hand_started":
            self.dealt_to = {seat: before[seat].player for seat in event.dealt_in}
            self.lost_before_the_hand = self.lost
        elif kind == "hand_voided":
            self.lost = self.lost_before_the_hand
        elif kind == "hand_ended" and event.result.outcome != "void":
            self.hands.update(self.dealt_to.values())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_chip_is_somewhere_after_every_command(ruleset, sized):
    seen = set()
    has_pot = any(option.name == "sabacc_ante" for option in RULESETS[ruleset].options)
    for seed in range(sized(8, 300)):
        pot = {"sabacc_pot": 333} if has_pot and seed % 2 else {}
        commands = commands_in(eventful_game(ruleset, random.Random(seed), steps=120, **pot))
        door, sums, starting_pot = Door(), [], commands[0][0].table.sabacc_pot
        for events in commands:
            sums = add_up([*sums, *tallies_in(door.state, events)])
            for event in events:
                door.watch(event)

            found = results(door.state, sums, {}, starting_pot)

            held = Counter({s.player: s.stack for s in door.state.table.seats if s.player})
            assert {p.player: (p.chips_in, p.chips_out, p.hands) for p in found.players} == {
                player: (chips, held[player] + door.taken[player], door.hands[player])
                for player, chips in door.brought.items()
            }, seed
            assert found.out_of_play == door.lost, seed
            nets = {p.player: p.net for p in found.players}
            assert (
                sum(nets.values()) + found.hand_pot + found.sabacc_pot + door.lost == starting_pot
            )
            if door.state.hand is None:
                assert {tally.player: tally.net for tally in sums} == nets, seed
        whole, table = results_of(commands), door.state.table
        place = {p.player: p.place for p in whole.players}
        assert all(place[each.player] == each.place for each in table.places), seed
        if table.winners:
            assert {p.seat for p in whole.players if p.place == 1} == set(table.winners), seed
        owed = {p.player: p.owed for p in whole.players}
        assert (whole, sum(owed.values())) == (results(door.state, sums, owed, starting_pot), 0)
        seen |= door.seen
    assert {"player_left", "hand_voided"} <= seen
    usual = {"chips_added", "transfer_settled"}
    assert (set(LOSSES) if ruleset == "kessel" else usual) <= seen


def test_the_last_share_follows_players_who_left_long_before_the_end():
    table = fold_out(Table(seats=[{}, {}], sabacc_pot=101).play(Deal()))
    table.send(0, seats.Leave()).send(1, seats.Leave())
    table.send(HOST, seats.OpenSeat(name="Late", given=True)).send(HOST, seats.OpenSeat(stack=70))

    found = results_of(commands_in(table.send(HOST, host.EndGame())))

    nets = {row.player: row.net for row in found.players}
    assert (nets["p1"] + nets["p2"], nets["p3"]) == (101, 0)
    assert [(row.player, row.place) for row in found.players][-1] == ("p3", 3)
    assert (found.sabacc_pot, found.unclaimed, found.out_of_play) == (0, 70, 0)
