"""Real games for Schemathesis to aim at, and bodies that those games will take."""

import random
from contextlib import suppress

from sabacc import PlayerKey
from sabacc.rulesets import RULESETS
from tests.support.clients.client import Game

ACCOUNT = "chat:81"
WRITES_TO_A_SPARE = 12  # after which it has likely been paused, emptied or ended
NO_HURRY = 86400  # seconds for a turn
REPORTS = ("report_hand", "report_stacks", "withdraw_report")
RNG = random.Random(1)
SEAT_KEY = PlayerKey("01" * 32)
_REQUIRED = ("seats", "hands", "hand")


class FuzzedGame(Game):
    """It has a finished hand, a dispute about it, and a hand in play, if its seats allow."""

    def __init__(self, client, created, entrant=None):
        super().__init__(client, created)
        self.writes, self.former, self.entrant = 0, None, entrant
        if created["game"].get("real_cards"):
            self.act("host", self.a_report("report_hand"))
            self.act("host", self.a_report("report_stacks"))
        with suppress(AssertionError, IndexError):  # a bot or a clock has played instead
            self.play_hands(1, RNG)
        self.has_a_hand = self.dispute().status == 201

    def dispute(self):
        return self.post("/disputes", {"hand": 1, "reason": "To have one to read."})

    def remove_seat_2(self):
        if self.act("host", {"type": "remove_player", "seat": 2}).status == 200:
            self.former = self.tokens[2]

    def token_of(self, role):
        """Read afresh, since a request may have replaced it. None if nobody has this role."""
        if role == "host":
            return self.client.key
        if role == "former":
            return self.former
        if role == "entrant":
            return self.entrant
        if role == "share":
            return self.post("/hands/1/shares", None).json.get("token")
        tokens = self.get("/tokens").ok()
        if role == "spectator":
            return tokens["spectator_token"]
        turn = self.view()["turn"]
        return tokens["seat_tokens"][turn or 0]

    def a_play(self, token):
        """A legal action for this token, signed if its seat has the key."""
        view = self.get("", token).ok()
        if not view["legal_actions"]:
            return None
        play = RNG.choice(view["legal_actions"])
        keyed = view["you"] is not None and view["seats"][view["you"]].get("public_key")
        return SEAT_KEY.sign(view, play) if keyed == SEAT_KEY.public_key else play

    def a_report(self, kind):
        """One that adds up: everyone but one folds, or the chips are as they were."""
        view = self.view()
        real = view["real_cards"]
        if kind == "withdraw_report":
            return {"type": kind, "hand": real["standing"]["hand"] if real["standing"] else 1}
        report = {"type": kind, "hand": real["next_hand"]}
        stacks = [seat["stack"] for seat in view["seats"]]
        if kind == "report_stacks":
            return {**report, "stacks": stacks, "sabacc_pot": view["sabacc_pot"]}
        dealt_in = [n for n, seat in enumerate(view["seats"]) if seat["player"] and seat["stack"]]
        return {**report, "seats": [{"seat": n, "folded": n != dealt_in[0]} for n in dealt_in]}

    def a_step(self):
        """The first event of a play in hand 1."""
        review = self.get("/hands/1/review?as=1")
        decisions = review.json["decisions"] if review.status == 200 else []
        return RNG.choice(decisions)["seq"] if decisions else 1


class Games:
    def __init__(self, client):
        self.client, self._created, self._in_play, self._spares = client, {}, {}, {}

    def add(self, created):
        """Most are never asked for again, so none is played yet, and no bot may play for ever."""
        view = created["game"]
        self._created[view["id"]] = created
        if view["deadline"] or any(seat["bot"] for seat in view["seats"]):
            Game(self.client, created).act("host", "end_game")

    def find(self, id):
        if id in self._created:
            return self._start(self._created.pop(id))
        return self._in_play.get(id)

    def forget(self, id):
        """Call it once the game has been deleted."""
        self._in_play.pop(id, None)
        self._spares = {name: game for name, game in self._spares.items() if game.id != id}

    def _start(self, created, entrant=None):
        game = self._in_play[created["game"]["id"]] = FuzzedGame(self.client, created, entrant)
        game.remove_seat_2()
        if not created["game"].get("real_cards"):
            game.act(0, {"type": "set_key", "public_key": SEAT_KEY.public_key})
            game.act("host", "deal")
        return game

    def spare(self, kind=None):
        """A game of any rule set, in place of a made-up id that would only ever be not found."""
        kind = kind or RNG.choice([*RULESETS, "real", "table"])
        game = self._spares.get(kind)
        if game is None or game.writes > WRITES_TO_A_SPARE:
            game = self._spares[kind] = self._a_table() if kind == "table" else self._a_game(kind)
        return game

    def _a_game(self, kind):
        body = playable({"ruleset": kind, "reveal": "after_hand"})
        if kind == "real":
            body |= {"ruleset": RNG.choice([*RULESETS]), "cards": "real"}
        return self._start(self.client.post("/v1/games", body, self.client.key).ok())

    def _a_table(self):
        tournament = self.client.tournament(4, reveal="after_hand", turn_seconds=NO_HURRY)
        [table] = tournament.start()
        return self._start(table.created, tournament.tokens[1])


def playable(body):
    """Options, scripts and seats drawn at random seldom make a game."""
    kept = {name: body[name] for name in ("ruleset", "reveal", "metadata") if name in body}
    return {**kept, "seats": [{"account": ACCOUNT}, {}, {}, {"open": True}]}


def only_what_changed(body, last):
    """The coverage phase varies one field of a body that has them all, and they contradict."""

    def changed(new, old):
        return {name: part for name, part in new.items() if name not in old or old[name] != part}

    kept = changed(body, last) | {name: body[name] for name in _REQUIRED if name in body}
    if kept.get("options"):
        kept["options"] = changed(kept["options"], last.get("options") or {})
    return kept


def of_one_ruleset(body):
    """The schema lets a body mix the preset of one rule set with the options of another."""
    options = body.get("options") or {}
    if not options:
        return _without(body, "ruleset") if body.get("preset") else body
    with_most = max(RULESETS.values(), key=lambda rules: len(options.keys() & rules.pin({})))
    known = {name: options[name] for name in options if name in with_most.pin({})}
    return {**_without(body, "preset"), "ruleset": with_most.id, "options": known}


def without_strays(client, path, body):
    """Without the fields that only other rule sets take. The route must change nothing."""
    while (reply := client.post(path, body)).status == 422:
        if "Unknown field" not in reply.json["detail"] or reply.json["field"] not in body:
            break
        body = _without(body, reply.json["field"])
    return body


def _without(body, field):
    return {name: value for name, value in body.items() if name != field}


def fitting_body(operation, game, token, drawn):
    """A body that suits the game as it stands, keeping what it can of the one that was drawn."""
    match operation:
        case "act" if drawn["type"] in REPORTS and game.view()["real_cards"]:
            if drawn["type"] == "withdraw_report":  # a player has left since the first reports
                game.act("host", game.a_report("report_stacks"))
            game.writes += 1  # even if refused, since some rule sets take no hand that is folded
            report = game.a_report(drawn["type"])
            return RNG.choice([report, {**drawn, "hand": report["hand"]}])
        case "act":
            return game.a_play(token) or drawn
        case "add_seat" if "join_code" in drawn:
            codes = [*filter(None, game.get("/tokens").ok()["join_codes"])]
            return {**drawn, "join_code": codes[0]} if codes else {"open": True}
        case "read_invitation":
            codes = [*filter(None, game.get("/tokens").ok()["join_codes"])]
            code = codes[0] if codes else game.post("/seats", {"open": True}).json.get("join_code")
            return {"join_code": code} if code else drawn
        case "replace_token":
            return RNG.choice([{"seat": 1}, {"spectator": True}])
        case "open_dispute":
            return {**drawn, "hand": 1, "seq": RNG.choice([None, game.a_step()])}
        case "rule_on_dispute" if drawn["outcome"] == "adjusted":
            return {**drawn, "transfers": [{"from": 0, "to": 1, "chips": 1}]}
        case "rule_on_dispute":
            return {**drawn, "transfers": []}
        case "ask_what_if":
            return {**drawn, "at": max(1, game.a_step() - 1), "plays": []}
    return drawn
