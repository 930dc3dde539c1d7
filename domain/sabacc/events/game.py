"""A game's beginning and end, and the beginning and end of each hand."""

from sabacc.events.base import Event, Secret, TableEvent
from sabacc.events.narrator import Narrator, counted, listed, seat_label
from sabacc.events.options import settings_in_words
from sabacc.model.cards import Cards
from sabacc.model.chance import Entropy, HandChance, Script
from sabacc.model.state import BETWEEN_HANDS, DEALING, ENDED, Hand, SeatInHand, State
from sabacc.model.table import Result, Table
from sabacc.model.types import HIDDEN, Value, replace


class Carried(Value, frozen=True):
    """One of: a seed, a hand's script, or what a player keeps from hand to hand."""

    seed: str | None = None
    script: Script | None = None
    kept: Cards | None = None


def seed_secret(hand: int | None, seed: str) -> Secret[Carried]:
    return Secret(None, hand, None if seed == HIDDEN else Carried(seed=seed))


def seed_in(secret: Secret[Carried]) -> str:
    return (secret.value and secret.value.seed) or HIDDEN


def carry(state: State, next_hand: int, next_seed: str) -> tuple[Secret[Carried], ...]:
    """The secrets that later hands will need, starting with the next hand's seed."""
    secrets = [seed_secret(next_hand, next_seed)]
    for hand, script in state.scripts.items():
        secrets.append(Secret(None, hand, None if script is None else Carried(script=script)))
    if state.game_seed is not None:
        secrets.append(seed_secret(None, state.game_seed))
    for player, kept in sorted(state.kept.items()):
        secrets.append(Secret(player, None, None if HIDDEN in kept else Carried(kept=kept)))
    return tuple(secrets)


def _state_from(seq: int, table: Table, carried: tuple[Secret[Carried], ...]) -> State:
    scripts, kept, game_seed = {}, {}, None
    counts = {seat.player: seat.kept for seat in table.seats}
    for secret in carried[1:]:
        value = secret.value or Carried()
        if secret.hand is not None:
            scripts[secret.hand] = value.script
        elif secret.player is not None:
            kept[secret.player] = value.kept or (HIDDEN,) * counts.get(secret.player, 0)
        else:
            game_seed = seed_in(secret)
    next_seed = seed_in(carried[0])
    return State(table, seq, next_seed=next_seed, scripts=scripts, game_seed=game_seed, kept=kept)


class GameCreated(TableEvent, frozen=True, tag="game_created"):
    """The table as it began. Its secrets are the first hand's seed, then any script."""

    table: Table
    secrets: tuple[Secret[Carried], ...]
    rules_version: int = 1

    def apply(self, state: State) -> State:
        created = _state_from(state.seq, self.table, self.secrets)
        return replace(created, rules_version=self.rules_version)

    def tell(self, narrator: Narrator) -> str:
        table = self.table
        pot = f", with {table.sabacc_pot:,} in the sabacc pot" if table.sabacc_pot else ""
        return f"A table of {len(table.seats)} seats opens for {table.settings.ruleset}{pot}."


class HandStarted(Event, frozen=True, tag="hand_started"):
    """The whole table. Its secrets are this hand's seed, the next one's, and any still unused."""

    table: Table
    dealt_in: tuple[int, ...]
    entropy: tuple[Entropy, ...]
    rules_version: int
    secrets: tuple[Secret[Carried], ...]

    def apply(self, state: State) -> State:
        state = _state_from(state.seq, self.table, self.secrets[1:])
        for seat in self.dealt_in:
            if self.table.seats[seat].owes_blind:  # `Hand.opening` still shows who must pay
                state = state.with_seat(seat, owes_blind=False)
        scripts = dict(state.scripts)
        script = scripts.pop(self.table.hand, None) or Script()
        chance = HandChance(seed_in(self.secrets[0]), self.entropy, script)
        seats_in_hand = dict.fromkeys(self.dealt_in, SeatInHand())
        hand = Hand(chance, seats_in_hand, self.table, state.kept)
        return replace(
            state,
            hand=hand,
            phase=DEALING,
            scripts=scripts,
            rules_version=self.rules_version,
            deal_seq=state.seq + 1,
        )

    def tell(self, narrator: Narrator) -> str:
        table = self.table
        names = {seat: seat_label(table, seat) for seat in self.dealt_in}
        stacks = listed(f"{name} ({table.seats[seat].stack:,})" for seat, name in names.items())
        pot = f" The sabacc pot holds {table.sabacc_pot:,}." if table.sabacc_pot else ""
        changes = settings_in_words(table.settings.options, table.replaced_options)
        changed = f" This deal sets {changes}." if table.replaced_options else ""
        caution = "".join(
            f" The seat of {name} was reclaimed, so the host may hold its token."
            for seat, name in names.items()
            if table.reclaimed(seat)
        )
        dealer = names[self.dealt_in[-1]]
        notes = f"{changed}{pot}{caution}{self._who_reports(narrator)}"
        return f"{dealer} deals hand {table.hand} to {stacks}.{notes}"

    def _who_reports(self, narrator: Narrator) -> str:
        if not self.table.reports:
            return ""
        report = self.table.reports[-1]
        by = narrator.official if report.seat is None else seat_label(self.table, report.seat)
        at = report.played_at
        when = f", as played on {at[:10]} at {at[11:16]} UTC" if at else ""
        return f" {by} reports it{when}."


class HandVoided(Event, frozen=True, tag="hand_voided"):
    """Everything that the hand changed goes back to how it was when the hand began."""

    def apply(self, state: State) -> State:
        hand = state.live_hand
        for seat in hand.seats:
            before = hand.opening.seats[seat]
            state = state.with_seat(seat, stack=before.stack, kept=before.kept)
        opening = hand.opening
        state = state.with_table(
            sabacc_pot=opening.sabacc_pot, own=opening.own, anted=opening.anted
        )
        return replace(state.with_hand(pot=0), kept=hand.opening_kept)

    def tell_briefly(self, narrator: Narrator) -> str:
        return f"Hand {narrator.state.table.hand} is voided."

    def tell(self, narrator: Narrator) -> str | None:
        hand = narrator.state.table.hand
        return f"{narrator.official} voids hand {hand}." if narrator.referee else None


class HandEnded(Event, frozen=True, tag="hand_ended"):
    """The hand is over and paid."""

    result: Result

    def apply(self, state: State) -> State:
        state = state.with_table(last_result=self.result, replaced_options={})
        if self.result.outcome == "void" and state.table.settings.ends:
            state = state.with_table(voids=state.table.voids + 1)
        return replace(
            state, hand=None, phase=BETWEEN_HANDS, turn=None, deadline=None, frozen_ms=None
        )

    def tell(self, narrator: Narrator) -> str:
        result = self.result
        stacks = (
            f"{narrator.name(seat)} {result.stacks[seat]:,} ({result.net[seat]:+,})"
            for seat in sorted(result.dealt_in)
        )
        return f"{narrator.result(result)} Stacks: {', '.join(stacks)}."


class EntropyAdded(TableEvent, frozen=True, tag="entropy_added"):
    """A seat stirs the next deal. This replaces any earlier value of that seat's."""

    seat: int
    value: str

    def apply(self, state: State) -> State:
        others = (entropy for entropy in state.table.entropy if entropy.seat != self.seat)
        return state.with_table(entropy=(*others, Entropy(self.seat, self.value)))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} adds entropy to the next deal."


class SeedReplaced(TableEvent, frozen=True, tag="seed_replaced"):
    """The operator commits to a new seed for the next hand, as after restoring a backup."""

    secrets: tuple[Secret[Carried], ...]

    def apply(self, state: State) -> State:
        # Entropy counts only if it came after the commitment.
        return replace(state.with_table(entropy=()), next_seed=seed_in(self.secrets[0]))

    def tell(self, narrator: Narrator) -> str:
        return "The operator replaces the next hand's seed."


class HandDisclosed(TableEvent, frozen=True, tag="hand_disclosed"):
    """The host or a referee opens a finished hand's secrets to everyone."""

    hand: int

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.official} discloses hand {self.hand}."


class EndRequested(TableEvent, frozen=True, tag="end_requested"):
    """The game will end as soon as no hand is in play."""

    def apply(self, state: State) -> State:
        return state.with_table(ending=True)

    def tell(self, narrator: Narrator) -> str | None:
        return "The host will end the game after this hand." if narrator.state.hand else None

    def tell_briefly(self, narrator: Narrator) -> str:
        return "The host ends the game."


class GameEnded(TableEvent, frozen=True, tag="game_ended"):
    """No more hands. It has `winners` only in Kessel and in a knock-out."""

    winners: tuple[int, ...]

    def apply(self, state: State) -> State:
        state = state.with_table(status="ended", ending=False, winners=self.winners)
        return replace(state, phase=ENDED, turn=None, deadline=None, frozen_ms=None)

    def tell(self, narrator: Narrator) -> str:
        won = f", won by {narrator.names(self.winners)}" if self.winners else ""
        table = narrator.state.table
        return f"The game ends after {counted(table.standing_hands, 'hand')}{won}."
