"""What the reference's examples are taken from: a short game with a fixed clock and chance."""

from random import Random

import msgspec

from sabacc.audit import audit_entries
from sabacc.calculators.odds import odds_in
from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.commands.seats import SPECTATOR, ClaimSeat, OpenSeat, ReplaceToken
from sabacc.library.local_game import LocalGame
from sabacc.library.refused import Refused
from sabacc.model import timestamps
from sabacc.play.betting import Call
from sabacc.play.command import GUEST, HOST, Command
from sabacc.record.codec import read_event
from sabacc.record.entries import Signer, appends_in
from sabacc.results import results_of
from sabacc.rulesets import rules_of
from sabacc.study.evidence import evidence_about
from sabacc.study.hand_record import HandRecord
from sabacc.study.review import review
from sabacc.study.what_if import Branch
from sabacc.views import legal_actions
from sabacc_api.access.grants import Grant, whole_game
from sabacc_api.access.redaction import Redactor
from sabacc_api.access.tokens import SHARE, Caller, SharedHand, Tokens
from sabacc_api.accounts.account_hands import AccountHand
from sabacc_api.disputes.service import dispute_from
from sabacc_api.feed.service import FeedItem
from sabacc_api.games.actions import load_action
from sabacc_api.games.game_list import GameRow, SeatRow
from sabacc_api.games.replies import CommandOutcome, outcome_of
from sabacc_api.games.service import Appended
from sabacc_api.history.hands import summary
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.listings import HandRow
from sabacc_api.problems import Problem, game_deleted, no_such_game
from sabacc_api.study.shares import HEAD_DIGITS, Share

GAME = "7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90"
_HOST = Caller(HOST, "e2a41c77-58b3-4f19-b0d2-6c93f5a8d104")
_NORTH, _SOUTH = Caller("p1", GAME), Caller("p2", GAME)
_NOW = "2026-05-04T20:15:00.000Z"


def _feed_item(outcome: CommandOutcome) -> FeedItem:
    view, first = outcome.game, outcome.events[0]
    append = GAME, first["seq"], view.seq, first["at"], [event["type"] for event in outcome.events]
    return FeedItem("3-5c1f0a9be27d4e68", *append, "active", 1, view.turn, "chat:81", None, {})


class SampleGame:
    """North deals, South raises, North folds and disputes it. Routes pick their examples here."""

    def __init__(self) -> None:
        create = CreateGame(_HOST.scope, (NewSeat("North"), NewSeat("South")))
        signer, chance, now = Signer(bytes(32)), Random(0).randbytes, timestamps.from_text(_NOW)
        self.game = game = LocalGame(create, id=GAME, signer=signer, random_bytes=chance, now=now)
        self.id, self.keys = GAME, [signer.public]
        seats = [SeatRow("p1", "North", None, 1000), SeatRow("p2", "South", "discord:81", 1000)]
        self.row = GameRow(GAME, "standard", "active", _NOW, {}, 0, 3, _NOW, 0, None, 0, seats)
        self.created = self._outcome(_HOST, 0)
        self.export = msgspec.json.decode(game.export(self._grant(_HOST).viewer))

        self.dealt = self.act(_NORTH, type="deal")
        self.odds = odds_in(self.dealt.game)
        self.problems = [
            self._refusal(_NORTH, type="call"),
            self._refusal(_NORTH, type="pause"),
            self._refusal(_SOUTH, type="sit_in"),
            self._refusal(_SOUTH, type="raise", to=15),
            self._refusal(_SOUTH, type="raise", too=20),
            Problem("malformed", "The body is empty. Send a JSON object."),
            Problem("unauthorized", "This app key has been revoked."),
            Problem("unsigned", "This seat has a key, so each action needs seen_seq and proof."),
            no_such_game(),
            Problem("stale", "The game is at event 15, not 13. Look at it again."),
            Problem("cursor_expired", "This cursor is too old, or from before a restore."),
            game_deleted(self.dealt.receipt),
            Problem("too_large", "The body may have 1,048,576 bytes."),
            Problem("key_reused", "This Idempotency-Key was used for another request."),
            Problem("rate_limited", "One caller may make 2,000 requests a second."),
            Problem("unavailable", "The database is unavailable."),
        ]
        self.raised = self.act(_SOUTH, type="raise", to=20)
        self.feed_item = _feed_item(self.raised)
        folded = self.act(_NORTH, type="fold")

        north, started = Redactor(self._grant(_NORTH)), self.dealt.events[0]
        record = north.redacted(game.entries)
        ended = next(event for event in folded.events if event["type"] == "hand_ended")
        row = HandRow(1, started["seq"], len(record), False, started, ended)
        self.hand = summary(row, game.state, north)
        self.hand_events = record[started["seq"] - 1 :]
        self.audit = audit_entries(record, self.keys, hand=1, game=GAME)

        self.results = results_of(
            [read_event(entry) for entry in append] for append in appends_in(record)
        )
        self.account_hand = AccountHand(
            GAME, 1, ended["at"], "p2", self.results.players[0].net, True
        )

        hand, fold = HandRecord(self.hand_events), folded.events[0]["seq"]
        evidence, self.review = evidence_about(hand, [fold]), review(hand, 0, 0, 1)
        revealed = Redactor(self._grant(_HOST)).redacted(game.entries[started["seq"] - 1 :])
        branch = Branch(HandRecord(revealed), fold - 1)
        branch.play(Call())
        self.what_if = branch.outcome()
        shared = Caller(
            SHARE,
            GAME,
            0,
            SharedHand(1, _NORTH.holder, 0, len(record), record[-1]["hash"][:HEAD_DIGITS]),
        )
        self.share = Share(Tokens(Keyring("example")).issue(shared), GAME, 1)

        self.disputed = self.send(_NORTH, OpenDispute(1, "I meant to call.", fold))
        self.ruled = self.send(_HOST, RuleOnDispute(1, "dismissed", "The fold stands."))
        opened, ruled = self.disputed.events, self.ruled.events
        self.open_dispute = dispute_from(opened, {1: self.audit}, evidence)
        self.dismissed_dispute = dispute_from(opened + ruled, {1: self.audit}, evidence)

        self.send(_HOST, OpenSeat(None, None, None))
        self.seated = self.send(Caller(GUEST, GAME, 1), ClaimSeat(1, "East"), Caller("p3", GAME))
        self.token_replaced = self.send(_HOST, ReplaceToken(0))

    def token(self, holder: str = SPECTATOR, version: int = 0) -> str:
        return Tokens(Keyring("example")).issue(Caller(holder, GAME, version))

    def act(self, caller: Caller, **action: object) -> CommandOutcome:
        return self.send(caller, load_action(rules_of(self.game.state), action).command)

    def send(self, by: Caller, command: Command, seen_by: Caller | None = None) -> CommandOutcome:
        before = len(self.game.entries)
        self.game.now += 1000
        self.game.submit(self._grant(by).sender(), command)
        return self._outcome(seen_by or by, before)

    def _grant(self, caller: Caller) -> Grant:
        return whole_game(GAME, caller, self.game.state)

    def _outcome(self, caller: Caller, after: int) -> CommandOutcome:
        return outcome_of(Appended(GAME, self.game.state, self.game.entries[after:]), caller)

    def _refusal(self, caller: Caller, **action: object) -> Problem:
        try:
            self.act(caller, **action)
        except Problem as problem:
            return problem
        except Refused as refused:
            legal = legal_actions(self.game.state, self._grant(caller).sender())
            return Problem.of(refused.args[0], legal if refused.code == "illegal_action" else None)
        raise AssertionError(f"The example {action} was meant to be refused.")
