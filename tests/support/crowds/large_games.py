"""Games at the stated limits, and past them as earlier releases could store."""

from msgspec.structs import asdict

from sabacc.commands.create import NewSeat
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.commands.host import VoidHand
from sabacc.commands.seats import AddEntropy, OpenSeat, RemovePlayer
from sabacc.engine import legal_plays
from sabacc.model.chance import Script
from sabacc.model.table import Transfer
from sabacc.play.command import Deal
from sabacc.rulesets import RULESETS
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.games.seats import Seats
from sabacc_api.games.service import Games
from sabacc_api.log.people import People
from tests.support.clients.client import Game

MOST_TRANSFERS = 56


def longest_script(hands=200):
    cards = RULESETS["standard"].deck.codes
    return (Script(cards, (6,) * 500, (10**9,) * 500),) * hands


def scripted(club, hands, **settings):
    """So many hands are dealt of the longest script. Each deal records all that is left of it."""
    game = club.create(script=longest_script(), reveal="after_hand", **settings)
    for _ in range(hands):
        club.send(game, Deal())
        club.send(game, VoidHand())
    return game


def stirred(club, times):
    """One finished hand, in which a seat sent `entropy` so many times."""
    game = club.create(reveal="after_hand")
    club.send(game, Deal())
    for number in range(times):
        club.send(game, AddEntropy(f"{number:0256}"), 0)
    club.send(game, VoidHand())
    return game


def long_hand(club, seats=8):
    """One finished hand in which nobody folds or calls the hand, and a dispute about each play."""
    game = club.create(seats=(NewSeat(),) * seats, reveal="after_hand")
    state, seqs = club.send(game, Deal()), []
    while state.hand and len(seqs) < 400:
        legal = {play.kind(): play for play in legal_plays(state, state.turn)}
        play = next(legal[kind] for kind in ("trade", "check", "call", "stand") if kind in legal)
        seqs.append(state.seq + 1)
        state = club.send(game, play, state.turn)
    if state.hand:
        club.send(game, VoidHand())
    for number, seq in enumerate(seqs[-100:]):
        club.send(game, OpenDispute(1, "Not mine.", seq), number % seats)
    return game


def ruled(club, rulings):
    """The transfers of so many rulings are all settled in the append that ends hand 2."""
    game = club.create(reveal="after_hand")
    for command in (Deal(), VoidHand(), Deal()):
        club.send(game, command)
    transfers = (Transfer(0, 1, 1), Transfer(1, 0, 1)) * (MOST_TRANSFERS // 2)
    for number in range(1, rulings + 1):
        club.send(game, OpenDispute(1, "Misdeal."))
        club.send(game, RuleOnDispute(number, "adjusted", None, transfers))
    club.send(game, VoidHand())
    return game


def crowded(club, players):
    """So many players, each with an account, sit down in turn to play one hand and leave."""
    game = club.create(seats=(SeatRequest(stack=10**6, account="chat:81"), SeatRequest()))
    for number in range(players):
        club.send(game, RemovePlayer(1))
        account = club.parts[People].seal(club.host.scope, f"guest:{number}")
        club.send(game, OpenSeat(None, "Guest", None, True, account))
        state = club.send(game, Deal())
        while state.hand:
            state = club.send(game, legal_plays(state, state.turn)[0], state.turn)
    return game


def over_http(club, game, client):
    """The club's game, as a client with the club's key has it."""
    tokens = club.parts[Seats].tokens_of(game, club.parts[Games].state(game).table)
    created = {"game": {"id": game}, **asdict(tokens)}
    return Game(client, created)
