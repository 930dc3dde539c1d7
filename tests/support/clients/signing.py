"""Seats with keys, for a game in memory."""

from functools import cache
from hashlib import sha256

import msgspec

from sabacc.commands.keys import SetKey
from sabacc.model.canonical import canonical
from sabacc.model.proof import Proof
from sabacc.record.entries import Signer
from sabacc.record.proofs import action_commit, play_statement


@cache
def key_of(player):
    return Signer(sha256(player.encode()).digest())


def public_key_of(player):
    return key_of(player).public.public_key


def give_keys(table):
    """Each person who can sets their `key_of`. From then on `Table.send` signs for them."""
    for number, seat in enumerate(table.state.table.seats):
        if seat.player and not (seat.bot or seat.public_key):
            command = SetKey(public_key_of(seat.player))
            if not table.refusal(command, number):
                table.send(number, command)
    return table


def proof_by(table, seat, command, seen_seq=None, key=None):
    """The seat's proof of a command, at the table's last event unless `seen_seq` is given."""
    head = table.entries[(seen_seq or table.state.seq) - 1]["hash"]
    key = key or key_of(table.state.table.seats[seat].player)
    salt = sha256(canonical([key.public.id, head, command])).hexdigest()[:32]
    commit = action_commit(salt, msgspec.to_builtins(command))
    return Proof(salt, key.sign(play_statement(table.id, head, commit))["value"])
