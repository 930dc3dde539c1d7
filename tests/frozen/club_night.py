"""The part of a frozen set that is made over HTTP, as a club would make it."""

import random
import tempfile

from sabacc import PlayerKey
from sabacc.tournament.events import EVENTS as TOURNAMENT_EVENTS
from tests.support.clients.client import Game
from tests.support.clients.commands import output_of
from tests.support.crowds.evenings import finish
from tests.support.records.frozen import facts_in
from tests.support.servers.embedded import eventually

HAN, LANDO = "chat:han", "chat:lando"
_QUIET = ("deal", "check", "call", "call_hand", "stand", "pass")
_TWO = [{"name": "Han", "account": HAN}, {"name": "Lando", "account": LANDO}]


class ClubNight:
    """`games` has the games by name, and `kept` what a club and its players would have kept."""

    def __init__(self, client, env, receiver):
        self.client, self._rng = client, random.Random(1)
        self.games, self.kept, self._reads = {}, {"repeats": []}, []
        self._prune_a_game(env)
        self._play_a_preset()
        self._rotate_the_key(env)
        self._hold_a_tournament(env)
        self._play_a_knock_out()
        self._play_with_keys()
        self._appoint_a_referee()
        self._leave_a_webhook_behind(receiver)

    def reads(self, client):
        """Each read with its token, and the facts in its reply. The feed's follows a cursor."""
        cursor = client.get("/v1/feed?limit=5", client.key).ok()["cursor"]
        reads = [*self._reads, (f"/v1/feed?after={cursor}&limit=20", client.key)]
        replies = [(path, token, client.get(path, token)) for path, token in reads]
        return [
            {"path": path, "token": token, "status": reply.status, "facts": facts_in(reply.json)}
            for path, token, reply in replies
        ]

    def _keep_read(self, status, path, token=None):
        token = token or self.client.key
        assert (reply := self.client.get(path, token)).status == status, reply.raw
        self._reads.append((path, token))

    def _post_once(self, path, body, token):
        key = f"key {len(self.kept['repeats'])}"
        reply = self.client.post(path, body, token, key).ok()
        repeat = {"path": path, "body": body, "token": token, "key": key}
        self.kept["repeats"].append({**repeat, "receipt": reply["receipt"]})
        return reply

    def _prune_a_game(self, env):
        """It comes first, while no other game has ended."""
        game = self.client.create(_TWO)
        game.play_hands(1, self._rng)
        game.act("host", "end_game").ok()
        with tempfile.TemporaryDirectory() as folder:
            output_of("prune", "--ended-before", "2999-01-01", "--to", folder, env=env)
        self._keep_read(410, game.path, game.tokens[0])

    def _play_a_preset(self):
        game = self.games["preset"] = self.client.create(
            _TWO, preset="yarith-bespin", options={"hand_ante": 3}, metadata={"channel": "42"}
        )
        game.play_hands(1, self._rng)
        game.act("host", {"type": "change_options", "options": {"hand_ante": 5}}).ok()
        game.play_hands(1, self._rng)
        game.act("host", "end_game")  # unless it has ended by itself

    def _rotate_the_key(self, env):
        game, old_key = self.games["preset"], self.client.key
        share = game.post("/hands/1/shares", None, 0).ok()["token"]
        self.client.key = output_of("keys", "rotate", "frozen", "--tokens", env=env).split()[0]
        for ended in (old_key, share, game.tokens[0]):
            self._keep_read(401, f"{game.path}/hands/1", ended)
        seat_token = self.client.get(f"{game.path}/tokens", self.client.key).ok()["seat_tokens"][0]
        self._keep_read(200, f"{game.path}/hands/2?as=all", seat_token)
        self._keep_read(200, f"{game.path}/rules")

    def _hold_a_tournament(self, env):
        """It has every kind of event. Reseeding would disturb any other game that was in play."""
        rounds = [{"ends": {"hands": 1}, "advance": {"overall": 2}}, {"ends": {"hands": 1}}]
        terms = {"cards": "real", "table_size": 2, "rounds": rounds, "points": [10, 6, 3]}
        held = self.client.tournament([*_TWO, {"name": "Leia"}], open=True, **terms)
        held.enter(join_code=held.created["join_code"], name="Lobot")
        held.act(held.enter(name="Greedo"), "withdraw").ok()
        output_of("reseed", env=env)
        held.act(4, {"type": "entropy", "value": "stir"}).ok()
        for table, stacks in zip(held.start(), ((1300, 700), (1100, 900)), strict=True):
            finish(table, *stacks)
        held.until(status="break")
        held.act("host", "pause").ok()
        self._post_once(f"{held.path}/actions", {"type": "resume"}, self.client.key)
        [final] = held.start()
        final.act(0, {"type": "report_stacks", "hand": 1, "stacks": [400, 2000]}).ok()
        held.act("host", "end_round").ok()
        held.until(status="ended")
        assert {event["type"] for event in held.events()} == TOURNAMENT_EVENTS.keys()

        for path, who in (("", 4), ("/events", "spectator"), ("/tokens", "host")):
            self._keep_read(200, held.path + path, held.tokens[who])
        self._keep_read(200, final.path, held.tokens[1])
        self._keep_read(200, "/v1/accounts?sort=points")
        waiting = self.client.tournament(1, open=True, cards="real")
        self.kept["tournament"] = {
            "export": held.get("/export").text,
            "places": [[row["entrant"], row["place"]] for row in held.view()["standings"]],
            "waiting": waiting.path,
            "join_code": waiting.created["join_code"],
        }

    def _play_a_knock_out(self):
        body = {
            "ruleset": "mobile",
            "seats": [{**seat, "stack": 30} for seat in _TWO],
            "options": {"game_ends": "one_left", "all_in": "antes_too"},
            "levels": [{"from_hand": 2, "options": {"sabacc_ante": 20}}],
        }
        game = Game(self.client, self._post_once("/v1/games", body, self.client.key))
        self.games["knock-out"] = game
        while (view := game.view())["status"] != "ended":
            self._play_quietly(game, view["turn"])
        game.post("/disputes", {"hand": 1, "reason": "I was rushed."}, 1).ok()
        debt = {"from": 0, "to": 1, "chips": 5}
        game.post("/disputes/1/ruling", {"outcome": "adjusted", "transfers": [debt]}).ok()
        self._keep_read(200, f"{game.path}/results")

    def _play_quietly(self, game, seat, key=None):
        """Nobody folds or bets, so each hand has a showdown."""
        view = game.view(seat)
        legal = {action["type"]: action for action in view["legal_actions"]}
        play = next(legal[kind] for kind in _QUIET if kind in legal)
        return game.act(seat, key.sign(view, play) if key else play).ok()

    def _play_with_keys(self):
        seats = [*_TWO, {"open": True}, {"open": True}]
        game = self.games["unfinished-signed"] = self.client.create(seats, reveal="after_hand")
        keys = {0: PlayerKey(), 2: PlayerKey()}
        game.act(0, {"type": "set_key", "public_key": keys[0].public_key}).ok()
        claim = {"join_code": game.created["join_codes"][2], "public_key": keys[2].public_key}
        lost = game.tokens[2] = game.post("/seats", claim, None).ok()["seat_token"]
        while not (view := game.view())["last_hand"]:
            self._play_quietly(game, view["turn"], keys.get(view["turn"]))

        for seat in (0, 1):  # a signed play, and an unsigned one
            seq = game.get("/hands/1/review", seat).ok()["decisions"][0]["seq"]
            game.post("/disputes", {"hand": 1, "seq": seq, "reason": "Not mine."}, seat).ok()
        game.post("/disputes/1/ruling", {"outcome": "dismissed", "note": "You signed it."}).ok()
        share = game.post("/hands/1/shares", None, 0).ok()["token"]
        game.act("host", {"type": "remove_player", "seat": 1}).ok()
        claim["join_code"] = game.post("/tokens", {"seat": 2}).ok()["join_code"]
        game.tokens[2] = game.post("/seats", claim, None).ok()["seat_token"]
        game.act("host", {"type": "set_account", "player": "p3", "account": "chat:qira"}).ok()
        game.act("host", {"type": "set_metadata", "metadata": {"channel": "7"}}).ok()
        self._post_once(f"{game.path}/actions", {"type": "deal"}, self.client.key)

        for token in (share, game.tokens[1]):
            self._keep_read(200, f"{game.path}/hands/1", token)
            self._keep_read(403, f"{game.path}/hands/2", token)
        self._keep_read(401, game.path, lost)
        for who in (0, 2, "spectator"):
            self._keep_read(200, game.path, game.tokens[who])
        for path in ("/disputes/1", "/disputes/2", "/tokens", "/results"):
            self._keep_read(200, game.path + path)
        for path in ("/accounts", f"/accounts/{HAN}/hands", "/games?metadata.channel=7"):
            self._keep_read(200, f"/v1{path}")
        self._keep_read(200, f"/v1/games?account={LANDO}")
        turn = game.view()["turn"]
        self.kept["next_signed_play"] = {
            "token": game.tokens[turn],
            "private_key": keys[turn].private_key,
        }
        self.kept["join_code"] = game.created["join_codes"][3]

    def _appoint_a_referee(self):
        game, referee = self.games["preset"], self.client.appoint("referee", "Chewie")
        self._post_once(f"{game.path}/actions", {"type": "disclose", "hand": 1}, referee)
        self._keep_read(200, f"{game.path}/hands/2", referee)

    def _leave_a_webhook_behind(self, receiver):
        """The receiver refuses everything, so two items wait."""
        body = {"url": receiver.url, "events": ["metadata_set"]}
        made = self.client.post("/v1/webhooks", body, self.client.key, "a webhook").ok()
        self.kept["webhook"] = {"key": "a webhook", **{n: made[n] for n in ("id", "url", "secret")}}
        game = self.games["knock-out"]
        for place in ("first", "second"):
            labels = {"type": "set_metadata", "metadata": {"place": place}}
            game.act(self.client.key, labels).ok()

        def has_failed():
            [webhook] = self.client.get("/v1/webhooks", self.client.key).ok()["webhooks"]
            return webhook["last_error"]

        eventually(has_failed)
