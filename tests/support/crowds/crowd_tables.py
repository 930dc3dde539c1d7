"""What each client of a crowd plays: one game after another, a random step at a time."""

import random
import time

from sabacc import PlayerKey
from sabacc.rulesets import RULESETS
from sabacc.rulesets.presets import PRESETS
from tests.support.tables.reports import STAKES

ACCOUNTS = [f"crowd:{number}" for number in range(7)]  # few, so that tables share them
HANDS_IN_A_GAME = 3

_RULESETS = [{"ruleset": name} for name in RULESETS]
_PRESETS = [{"preset": name} for name in PRESETS]
_KNOCK_OUT = {
    "options": {"game_ends": "one_left"},
    "levels": [{"from_hand": 2, "options": {"big_blind": 400}}],
}


class Guests:
    """People who play once, and are then erased. Each has its account for a name."""

    def __init__(self, client, label):
        self._client, self._label, self.erased = client, label, []

    def new(self):
        return dict.fromkeys(("account", "name"), f"guest:{self._label}-{len(self.erased)}")

    def erase(self, guest):
        reply = self._client.delete(f"/v1/accounts/{guest['account']}", self._client.key)
        assert reply.ok()["still_in"] == []
        self.erased.append(guest["account"])


class Table:
    """Plays every rule set in turn. Unless it is `plain`, as release 1.0 needs, presets too."""

    def __init__(self, client, number, plain):
        self.client, self.plain, self.rng = client, plain, random.Random(number)
        self.games = {}  # the accounts of the seats, by game
        self.presets = self.levels = 0
        self._number = number
        self._start_game()

    def step(self):
        """Sends a command or two, or waits briefly for the server's."""
        seat, view = self.view["turn"], self.view
        if seat is None or (view["phase"] == "between_hands" and self._has_had_enough()):
            self._send_unless_too_late("host", "end_game")
            if self.view["status"] != "ended":  # a bot or the clock has just dealt
                self.stop()
            self._start_game()
        elif self.game.tokens[seat] is None:
            self._wait()
        else:
            self._play(seat)

    def stop(self):
        """Leaves no bot or clock to add to the log."""
        self._send_unless_too_late("host", "pause")

    def _settings(self):
        choices = _RULESETS if self.plain else _PRESETS + _RULESETS
        return {"seats": [{}, {}, {}], **choices[(self._number + len(self.games)) % len(choices)]}

    def _start_game(self):
        self.since = time.time()  # it has done with every game that ended before this
        settings, accounts = self._settings(), []
        if not self.plain:
            drawn = zip(settings["seats"], self.rng.sample(ACCOUNTS, 3), strict=True)
            accounts = [seat.setdefault("account", account) for seat, account in drawn]
        self.game = self.client.create(**settings)
        self.games[self.game.id] = accounts
        self.presets += "preset" in settings
        self.view = self.game.created["game"]

    def _has_had_enough(self):
        return self.view["hand"] >= HANDS_IN_A_GAME

    def _play(self, seat):
        action = self.rng.choice(self.game.view(seat)["legal_actions"])
        if self.rng.random() < 0.5:
            del action["seen_seq"]
        self._send(seat, action)

    def _wait(self):
        time.sleep(0.1)
        self.view = self.game.view()

    def _send(self, who, action):
        self.view = self.game.act(who, action).ok()["game"]

    def _send_unless_too_late(self, who, action):
        reply = self.game.act(who, action)
        self.view = self.game.view() if reply.status == 409 else reply.ok()["game"]


class EndlessTable(Table):
    """One game, whose host keeps it in chips and changes its options."""

    def step(self):
        chance = self.rng.random()
        if self.view["turn"] is None or chance < 0.2:
            # Nothing but its key stops this from counting twice.
            self._send("host", {"type": "add_chips", "seat": self.rng.randrange(3), "chips": 100})
        elif chance < 0.3 and not (self.plain or self.view.get("pending_options")):
            options = {"max_raises": 2 + self.view["hand"] % 2}
            self._send("host", {"type": "change_options", "options": options})
        else:
            self._play(self.view["turn"])

    def _settings(self):
        return {"seats": [{}, {}, {}]}


class SigningTable(Table):
    """Every seat signs its plays. Every other game is a knock-out with rising blinds."""

    def _settings(self):
        self._knock_out = not (self.plain or len(self.games) % 2)
        return {"seats": [{}, {}, {}], **_KNOCK_OUT} if self._knock_out else super()._settings()

    def _start_game(self):
        super()._start_game()
        self._keys = [] if self.plain else [PlayerKey() for _ in range(3)]
        for seat, key in enumerate(self._keys):
            self._send(seat, {"type": "set_key", "public_key": key.public_key})

    def _has_had_enough(self):
        return not self._knock_out and super()._has_had_enough()

    def _play(self, seat):
        if not self._keys:
            super()._play(seat)
            return
        view = self.game.view(seat)
        self._send(seat, self._keys[seat].sign(view, self.rng.choice(view["legal_actions"])))
        self.levels += bool(view["next_level"] and not self.view["next_level"])


class TimedTable(Table):
    """Turns last a second. The clock is left to play a game's first, and a few others."""

    def _settings(self):
        return {**super()._settings(), "turn_seconds": 1}

    def _start_game(self):
        super()._start_game()
        self._idle_at = self.view["seq"]

    def _play(self, seat):
        if self._idle_at == self.view["seq"] and self.view["deadline"]:
            self._wait()
            return
        self.view = self.game.view(seat)
        if self.rng.random() < 0.05:
            self._idle_at = self.view["seq"]
        elif self.view["turn"] == seat:
            self._send_unless_too_late(seat, self.rng.choice(self.view["legal_actions"]))


class TableWithBot(Table):
    """A fault must not strand the bot."""

    def _settings(self):
        return {**super()._settings(), "seats": [{}, {}, {"bot": "easy"}]}

    def _has_had_enough(self):  # a bot is slow to deal
        return self.game.tokens[self.view["turn"]] is None or super()._has_had_enough()


class TableWithRealCards(Table):
    """Seats report its hands, and the host withdraws some. One seat is a guest's."""

    def __init__(self, client, number):
        self.guests = Guests(client, f"table-{number}")
        super().__init__(client, number, plain=False)

    def step(self):
        standing = self.view["real_cards"]["standing"]
        if self.view["hand"] > HANDS_IN_A_GAME:
            self.stop()
            self._start_game()
        elif standing and self.rng.random() < 0.4:
            self._send("host", {"type": "withdraw_report", "hand": standing["hand"]})
        else:
            shown = [{"stake": 30, "cards": [3, -3]}, {"stake": 30, "cards": [4, -5]}]
            hands = self.rng.sample([*shown, {"folded": True}], 3)
            seats = [{"seat": seat, **hand} for seat, hand in enumerate(hands)]
            report = {"type": "report_hand", "hand": self.view["hand"] + 1, "seats": seats}
            self._send(self.rng.randrange(3), report)

    def stop(self):
        self._send("host", "end_game")
        self.guests.erase(self._guest)

    def _settings(self):
        self._guest = self.guests.new()
        rules = {"ruleset": "corellian-spike", "options": STAKES}
        return {"seats": [self._guest, {}, {}], "cards": "real", **rules}


def table(client, number, plain):
    """The first four are one of each kind that is not ordinary."""
    kind = (Table, SigningTable, TimedTable, TableWithBot)[number % 4] if number else EndlessTable
    return kind(client, number, plain)
