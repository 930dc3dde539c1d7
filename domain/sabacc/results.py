"""What each player has brought to a game, won and lost, as a fold over its events.

`tallies_in` says what one command adds, `add_up` sums that, and `results` joins it to the table.
What rulings leave owed moves no chips, so it is summed apart.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Annotated, Any

from sabacc.events.base import ChipsMoved, Event, evolve
from sabacc.events.disputes import TransferSettled
from sabacc.events.game import GameCreated, HandEnded, HandStarted
from sabacc.events.reports import ReportWithdrawn
from sabacc.events.seats import ChipsAdded, PlayerLeft, PlayerSeated
from sabacc.model.state import BLANK, State
from sabacc.model.table import Result
from sabacc.model.types import Value, about, replace
from sabacc.play.knock_out import Standing, place_among, still_in
from sabacc.rulesets import rules_of

# `tallies_in` may be given only the events of these types.
TALLIED = (
    GameCreated,
    HandStarted,
    HandEnded,
    PlayerSeated,
    ChipsMoved,
    TransferSettled,
    ReportWithdrawn,
)

# Where players go out one by one, each of these groups ranks above the one before it.
_UNPLACED, _OUT, _STILL_IN, _WON = range(4)


class Tally(Value, frozen=True):
    """One player's sums, or what a command adds to them. A hand counts once it has ended.

    With no `player`, it is for whoever had `seat` in `last_hand`, and has left since.
    """

    player: str | None
    seat: int
    name: str | None = None
    chips_in: int = 0
    net: int = 0
    hands: int = 0
    hands_won: int = 0
    last_hand: int = 0  # that the player was dealt into, even if it was voided or withdrawn

    def plus(self, more: "Tally") -> "Tally":
        return replace(
            self,
            chips_in=self.chips_in + more.chips_in,
            net=self.net + more.net,
            hands=self.hands + more.hands,
            hands_won=self.hands_won + more.hands_won,
            last_hand=max(self.last_hand, more.last_hand),
        )


class PlayerResult(Value, frozen=True):
    """One person's stay in one seat."""

    player: str
    seat: int
    name: str
    account: Annotated[str | None, about("Null for everyone but the host.")]
    chips_in: Annotated[int, about("The first stack, and all chips added to it.")]
    chips_out: Annotated[int, about("The stack now, or all that a leaver took away.")]
    net: Annotated[int, about("`chips_out` less `chips_in`, plus `owed`.")]
    hands: Annotated[int, about("Finished hands that the player was dealt into, less voided ones.")]
    hands_won: int
    place: Annotated[
        int,
        about(
            "By `net` without the hand in play, or in Kessel and a knock-out by who lasted. "
            "Equals share one."
        ),
    ]
    owed: Annotated[
        int, about("What rulings left owed to the player, less what they left the player owing.")
    ]


class Results(Value, frozen=True):
    """Every player, best first. The `net`s, both pots and `out_of_play` sum to `starting_pot`."""

    players: list[PlayerResult]
    hand_pot: int
    sabacc_pot: int
    starting_pot: Annotated[int, about("What the host put in the sabacc pot at creation.")]
    unclaimed: Annotated[int, about("The stacks of open seats, which are no player's yet.")]
    out_of_play: Annotated[int, about("What the rules have taken out of the game, as in Kessel.")]


def tallies_in(before: State, events: Iterable[Event]) -> list[Tally]:
    """What the events of one command add, with one tally for each player whom they touch."""
    command = _CommandTallies(before)
    for event in events:
        command.take(event)
    return list(command.tallies.values())


def hand_tallies(before: State, result: Result) -> list[Tally]:
    """What a hand adds. `before` is the state before the command that ended it."""
    seats, played = before.table.seats, result.outcome != "void"
    return [
        Tally(
            seats[n].player,
            n,
            None,
            0,
            result.net[n],
            int(played),
            int(n in result.winners),
            result.hand,
        )
        for n in result.dealt_in
    ]


def add_up(tallies: Iterable[Tally]) -> list[Tally]:
    """Sums a game's tallies, which come in order, into one for each player."""
    sums: dict[str | None, Tally] = {}
    for tally in tallies:
        player = tally.player or next(
            sum_.player
            for sum_ in sums.values()
            if sum_.seat == tally.seat and sum_.last_hand >= tally.last_hand
        )
        sums[player] = sums[player].plus(tally) if player in sums else tally
    return list(sums.values())


def results_of(
    commands: Iterable[list[Event]],
    leaver: str | None = None,
    later: Iterable[TransferSettled] = (),
) -> Results:
    """The results of a game, from each command's events.

    If those end as `leaver` leaves, the `later` transfers to and from that player count too.
    """
    state, sums, starting_pot = BLANK, list[Tally](), 0
    seated: dict[int, list[str | None]] = {}  # each seat's player, by hand
    owed = Counter[str]()
    for events in commands:
        sums = add_up([*sums, *tallies_in(state, events)])
        state = reduce(evolve, events, state)
        for event in events:
            match event:
                case GameCreated():
                    starting_pot = event.table.sabacc_pot
                case HandStarted():
                    seated[event.table.hand] = [seat.player for seat in event.table.seats]
                case TransferSettled():
                    owed.update(_debt(event, dict(enumerate(seated[event.hand]))))
    for settled in later:
        if leaver in (debt := _debt(settled, dict(enumerate(seated[settled.hand])))):
            owed.update(debt)
    return results(state, sums, owed, starting_pot)


def _debt(settled: TransferSettled, seated: Mapping[int, str | None]) -> dict[str, int]:
    """What each of a transfer's players is owed. It needs both, so that the nets still add up."""
    payer, payee = seated.get(settled.transfer.payer), seated.get(settled.transfer.payee)
    return {payer: -settled.owed, payee: settled.owed} if payer and payee else {}


def results(
    state: State, sums: Iterable[Tally], owed: Mapping[str, int], starting_pot: int
) -> Results:
    """The results at `state`, given each player's sums and debts up to it. It names no account."""
    table = state.table
    stacks = {seat.player: seat.stack for seat in table.seats}
    by_player = {tally.player: tally for tally in sums if tally.player}
    net = {
        player: stacks[player] - tally.chips_in if player in stacks else tally.net
        for player, tally in by_player.items()
    }
    standings = {p: _standing(state, tally, owed.get(p, 0)) for p, tally in by_player.items()}
    place = {each: place_among(each, standings.values()) for each in set(standings.values())}
    players = [
        PlayerResult(
            player=player,
            seat=tally.seat,
            name=tally.name or "",
            account=None,
            chips_in=tally.chips_in,
            chips_out=tally.chips_in + net[player],
            net=net[player] + owed.get(player, 0),
            hands=tally.hands,
            hands_won=tally.hands_won,
            place=place[standings[player]],
            owed=owed.get(player, 0),
        )
        for player, tally in by_player.items()
    ]
    players.sort(key=lambda row: (row.place, int(row.player[1:])))
    hand_pot = state.hand.pot if state.hand else 0
    unclaimed = sum(seat.stack for seat in table.seats if seat.kind == "open")
    out_of_play = starting_pot - sum(net.values()) - hand_pot - table.sabacc_pot
    return Results(players, hand_pot, table.sabacc_pot, starting_pot, unclaimed, out_of_play)


def last_standing(state: State) -> list[str] | None:
    """The players in first place, where places go by who lasted. None where they go by net."""
    table, last = state.table, state.table.last_result
    if not rules_of(state).closed_by(table):
        return None
    tallies = {placing.player: Tally(placing.player, placing.seat) for placing in table.places}
    for number, seat in enumerate(table.seats):
        if seat.player:
            lasted = last.hand if last and number in last.dealt_in else 0
            tallies[seat.player] = Tally(seat.player, number, chips_in=seat.stack, last_hand=lasted)
    standings = {player: _standing(state, tally, 0) for player, tally in tallies.items()}
    return sorted(p for p, standing in standings.items() if standing == max(standings.values()))


def _standing(state: State, tally: Tally, owed: int) -> Standing:
    """What a player's place goes by (HOU-26). A tally leaves out the hand in play."""
    table, stack = state.table, tally.chips_in + tally.net
    if not rules_of(state).closed_by(table):
        return (tally.net + owed,)
    for placing in table.places:
        if placing.player == tally.player:
            return _OUT, -placing.place
    seated = table.seat_of(tally.player) in still_in(table)
    if table.is_knock_out or table.settings.real_cards:
        last = None if table.is_knock_out else table.last_result  # Kessel lets nobody in late
        is_in = seated and (last is None or tally.seat in last.dealt_in)
        return (_STILL_IN, stack) if is_in else (_UNPLACED,)
    # A Kessel game from before version 2 of the rules records no places, so its hands must tell.
    lasted = tally.last_hand == state.finished_hands
    if lasted and tally.seat in table.winners:
        return (_WON,)
    return (_STILL_IN, stack) if lasted and seated and stack else (_UNPLACED, tally.last_hand)


class _CommandTallies:
    def __init__(self, before: State) -> None:
        self.tallies: dict[str | int, Tally] = {}
        self._before, self._in_hand = before, before.hand is not None
        last = before.table.last_result
        self._hand = last.hand if last and not self._in_hand else before.table.hand
        self._seated = {n: seat.player for n, seat in enumerate(before.table.seats) if seat.player}

    def take(self, event: Event) -> None:
        match event:
            case GameCreated():
                for number, seat in enumerate(event.table.seats):
                    if seat.player:
                        self._seat(number, seat.player, seat.name, seat.stack)
            case PlayerSeated():
                waiting = self._before.stack(event.seat) if event.kind == "claimed" else 0
                self._seat(event.seat, event.player, event.name, waiting)
            case HandStarted():
                self._in_hand, self._hand = True, event.table.hand
            case HandEnded():
                self._in_hand = False
                for tally in hand_tallies(self._before, event.result):
                    self._add(tally)
            case ReportWithdrawn() if result := self._before.table.last_result:
                for t in hand_tallies(self._before, result):
                    self._add(replace(t, net=-t.net, hands=-t.hands, hands_won=-t.hands_won))
            case TransferSettled() if event.paid:
                self._credit(event.transfer.payer, net=-event.paid)
                self._credit(event.transfer.payee, net=event.paid)
            case PlayerLeft():
                self._seated.pop(event.seat, None)
            case ChipsAdded():
                self._credit(event.seat, chips_in=event.chips)
            case ChipsMoved() if not self._in_hand:  # a hand's own moves are in its result
                self._move_between_hands(event)

    def _move_between_hands(self, event: ChipsMoved) -> None:
        match event.SOURCE, event.TARGET:
            case "sabacc_pot", "stack":
                self._credit(event.seat, net=event.chips)
            case "sabacc_pot", "outside":
                seat = self._before.table.seats[event.seat]
                player = seat.player if seat.held_in(self._hand) else None
                self._add(Tally(player, event.seat, net=event.chips, last_hand=self._hand))
            case "stack", "outside":
                self._credit(event.seat, chips_in=-event.chips)
            case _:
                raise NotImplementedError(f"Results do not count {type(event).__name__}.")

    def _seat(self, seat: int, player: str, name: str | None, stack: int) -> None:
        self._seated[seat] = player
        self._add(Tally(player, seat, name, stack))

    def _credit(self, seat: int, **chips: Any) -> None:
        if player := self._seated.get(seat):
            self._add(Tally(player, seat, **chips))

    def _add(self, tally: Tally) -> None:
        key = tally.player or tally.seat
        self.tallies[key] = self.tallies[key].plus(tally) if key in self.tallies else tally
