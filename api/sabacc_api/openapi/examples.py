"""Examples, made by playing a short hand through the engine with a fixed clock and chance."""

from hashlib import sha256
from typing import Any

import msgspec

from sabacc.audit import audit_entries
from sabacc.calculators.odds import OddsRequest, odds
from sabacc.calculators.settlements import PlayedHand, settlement
from sabacc.calculators.verdicts import verdict
from sabacc.commands.create import CreateGame
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.commands.seats import SPECTATOR, ClaimSeat, ReplaceToken
from sabacc.engine import decide
from sabacc.model import timestamps
from sabacc.model.refusal import Refusal
from sabacc.model.state import BLANK
from sabacc.play.command import HOST, Command, CommandEnvelope, Sender
from sabacc.record.access import Access
from sabacc.record.entries import NO_HASH, Entry, Signer
from sabacc.record.export import export_chunks
from sabacc.record.prose import prose
from sabacc.record.seal import seal
from sabacc.rulesets import RULESETS, rules_of
from sabacc.views import legal_actions
from sabacc_api.auth.tokens import Caller, Tokens
from sabacc_api.live.tickets import Ticket
from sabacc_api.problems import Code, Problem, no_such_game
from sabacc_api.routes.exchange import outcome
from sabacc_api.schemas import replies
from sabacc_api.schemas.actions import load_action
from sabacc_api.schemas.loading import load, load_with_terms
from sabacc_api.schemas.rulesets import detail_of, summary_of
from sabacc_api.service.disputes import Dispute, Ruling
from sabacc_api.service.games import Appended
from sabacc_api.service.reading import history, summary
from sabacc_api.store.listings import GameRow, HandRow

GAME = "7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90"
_HOST = Caller(HOST, "e2a41c77-58b3-4f19-b0d2-6c93f5a8d104")
_NORTH, _SOUTH = Caller("p1", GAME), Caller("p2", GAME)
_NOW = "2026-05-04T20:15:00.000Z"
_STANDARD = RULESETS["standard"]

# By operation, then by title.
REQUESTS: dict[str, dict[str, dict[str, Any]]] = {
    "create_game": {
        "With an open seat": {
            "reveal": "after_hand",
            "metadata": {"channel": "42"},
            "seats": [{"name": "North", "stack": 500}, {"open": True}],
        },
        "Against the computer": {
            "ruleset": "corellian-spike",
            "options": {"betting": True, "hand_ante": 2},
            "turn_seconds": 30,
            "seats": [{"name": "North"}, {"bot": "hard"}],
        },
        "Scripted": {
            "seats": [{"name": "North"}, {"name": "South"}],
            "script": [{"cards": ["idiot", "coins:15", "coins:2", "flasks:8"], "dice": [1, 1, 1]}],
        },
    },
    "act": {
        "Deal": {"type": "deal"},
        "Raise": {"type": "raise", "to": 20, "seen_seq": 13},
        "Trade a card": {"type": "trade", "card": "coins:7"},
        "Stir the next deal": {"type": "entropy", "value": "a word of my own"},
        "End the game": {"type": "end_game"},
    },
    "add_seat": {
        "Claim a seat": {"join_code": Tokens("example").join_code(GAME, 1), "name": "South"},
        "Open a seat": {"open": True, "stack": 500},
        "Seat a bot": {"bot": "easy"},
    },
    "replace_token": {"A seat's": {"seat": 0}, "The spectators'": {"spectator": True}},
    "open_dispute": {"A dispute": {"hand": 1, "reason": "I meant to call."}},
    "rule_on_dispute": {
        "Dismiss": {"outcome": "dismissed", "note": "The fold stands."},
        "Adjust": {"outcome": "adjusted", "transfers": [{"from": 1, "to": 0, "chips": 10}]},
    },
    "give_verdict": {
        "Classic": {"hands": [["coins:7", "star"], [10, 13]]},
        "Kessel": {"ruleset": "kessel", "hands": [[6, 6], [1, 1]], "tokens": ["cook-the-books"]},
        "Coruscant Shift": {
            "ruleset": "coruscant-shift",
            "hands": [["square:5"], ["circle:1", "circle:3"]],
            "target": 5,
            "suit": "circle",
        },
    },
    "give_odds": {
        "Classic": {"hand": ["idiot", 2], "seen": ["coins:3"]},
        "Kessel": {"ruleset": "kessel", "hand": [3, 5], "sand_discard": 5},
    },
    "settle_hand": {
        "A bomb-out": {
            "sabacc_pot": 40,
            "seats": [
                {"name": "North", "cards": [10, 13], "stake": 50, "stack": 450},
                {"name": "South", "cards": [15, 14], "stake": 50, "stack": 200},
            ],
        }
    },
}


class _Table:
    def __init__(self) -> None:
        self.state, self.signer = BLANK, Signer(bytes(32))
        self.log: list[Entry] = []
        self._draws = 0

    def bytes(self, count: int) -> bytes:
        self._draws += 1
        return sha256(str(self._draws).encode()).digest()[:count]

    def send(self, by: Sender, command: Command) -> Appended:
        at = timestamps.from_text(_NOW) + 1000 * len(self.log)
        envelope = CommandEnvelope(command, by, at, self.bytes(32).hex())
        decision = decide(self.state, envelope)
        if isinstance(decision, Refusal):
            illegal = decision.code == "illegal_action"
            raise Problem.of(decision, legal_actions(self.state, by) if illegal else None)
        prev = self.log[-1]["hash"] if self.log else NO_HASH
        entries = seal(GAME, self.state, prev, envelope, decision, self.signer, self.bytes)
        self.state, self.log = decision.state, self.log + entries
        return Appended(GAME, self.state, entries)

    def act(self, by: Sender, **action: Any) -> Appended:
        return self.send(by, load_action(rules_of(self.state), action)[0])

    def refusal(self, by: Sender, **action: Any) -> Problem:
        try:
            self.act(by, **action)
        except Problem as problem:
            return problem
        raise AssertionError(f"The example {action} was meant to be refused.")


def reply_examples() -> dict[str, Any]:
    """By the name of an operation, or the code of a problem."""
    made = _of_a_game() | _of_the_rules()
    made |= {code: problem.details for code, problem in _PROBLEMS.items()}
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(made))
    return plain


_PROBLEMS: dict[Code, Problem] = {
    "malformed": Problem("malformed", "The body is empty. Send a JSON object."),
    "unauthorized": Problem("unauthorized", "This app key has been revoked."),
    "not_found": no_such_game(),
    "stale": Problem("stale", "The game is at event 15, not 13. Look at it again."),
    "too_large": Problem("too_large", "The body may have 1,048,576 bytes."),
    "key_reused": Problem("key_reused", "This Idempotency-Key was used for another request."),
    "rate_limited": Problem("rate_limited", "One caller may make 2,000 requests a second."),
    "unavailable": Problem("unavailable", "The database is unavailable."),
}


def _first(operation: str) -> dict[str, Any]:
    return next(iter(REQUESTS[operation].values()))


def _of_a_game() -> dict[str, Any]:
    table, tokens = _Table(), Tokens("example")
    created = table.send(HOST, load(CreateGame, _first("create_game"), host=_HOST.scope))
    seated = table.send("guest", ClaimSeat(1, "South"))
    dealt = table.act(0, type="deal")
    refusals = [
        table.refusal(0, type="call"),
        table.refusal(0, type="pause"),
        table.refusal(1, type="sit_in"),
        table.refusal(1, type="raise", to=15),
        table.refusal(1, type="raise", too=20),
    ]
    raised = table.act(1, type="raise", to=20)
    table.act(0, type="fold")
    made: dict[str, Any] = {problem.details.code: problem.details for problem in refusals}
    return {
        **made,
        **_of_the_hand(table, dealt.entries[0]["seq"]),
        "create_game": replies.Created(
            *outcome(_HOST, created),
            [tokens.issue(_NORTH), None],
            tokens.issue(Caller(SPECTATOR, GAME)),
            [None, tokens.join_code(GAME, 1)],
        ),
        "list_games": replies.GamesPage(
            [GameRow(GAME, "standard", "active", _NOW, {"channel": "42"}, 1)], None
        ),
        "add_seat": replies.Seated(*outcome(_SOUTH, seated), 1, tokens.issue(_SOUTH), None),
        "get_game": outcome(_SOUTH, dealt)[0],
        "act": replies.Acted(*outcome(_SOUTH, raised)),
        "list_events": replies.EventsPage(outcome(_SOUTH, raised)[1], raised.state.seq),
        "replace_token": replies.NewToken(
            *outcome(_HOST, table.send(HOST, ReplaceToken(0))),
            tokens.issue(Caller("p1", GAME, 1)),
            None,
        ),
        "identify_token": replies.Bearer("seat", GAME),
        "issue_ticket": Ticket("…", "2026-05-04T20:16:00.000Z"),
        "list_keys": replies.Keys([table.signer.public]),
        "check_health": replies.Health("ok"),
        "check_readiness": replies.Health("ready"),
    }


def _of_the_hand(table: _Table, first_seq: int) -> dict[str, Any]:
    """What there is to read of the hand just played, and a dispute over it."""
    state, keys = table.state, [table.signer.public]
    access = Access.of(_NORTH.viewer, state)
    record = [access.redact(entry) for entry in table.log]
    entries = record[first_seq - 1 :]
    ended = next(entry for entry in entries if entry["type"] == "hand_ended")
    hand = summary(HandRow(1, first_seq, state.seq, False, entries[0], ended), state, _NORTH.viewer)
    audit = audit_entries(record, keys, hand=1, game=GAME)
    export = b"".join(export_chunks(record[:1], Access.of(_HOST.viewer, BLANK), keys, table.signer))
    reason, note = _first("open_dispute")["reason"], _first("rule_on_dispute")["note"]
    opened = table.send(0, OpenDispute(1, reason))
    ruled = table.send(HOST, RuleOnDispute(1, "dismissed", note))
    dispute = Dispute(1, 1, "open", "p1", 0, reason, opened.entries[0]["at"], None, audit)
    ruling = Ruling("dismissed", note, ruled.entries[0]["at"], [])
    settled = msgspec.structs.replace(dispute, status="dismissed", ruling=ruling)
    return {
        "list_hands": replies.HandsPage([hand], None),
        "get_hand": history(hand, entries),
        "get_hand as text": "".join(f"{line}\n" for line in prose(entries)),
        "audit_hand": audit,
        "audit_upload": audit,
        "export_game": msgspec.json.decode(export),
        "open_dispute": _acted(dispute, _NORTH, opened),
        "rule_on_dispute": _acted(settled, _HOST, ruled),
        "get_dispute": settled,
        "list_disputes": replies.DisputesPage([dispute], None),
    }


def _acted(dispute: Dispute, who: Caller, appended: Appended) -> dict[str, Any]:
    parts = msgspec.structs.asdict
    return parts(dispute) | parts(replies.Acted(*outcome(who, appended)))


def _of_the_rules() -> dict[str, Any]:
    detail = detail_of(_STANDARD, {})
    options = dict(list(detail.options.items())[:2])
    chances = odds(*load_with_terms(OddsRequest, _STANDARD.odds.terms, _first("give_odds")))
    # In full, these two would run to pages.
    standing = msgspec.structs.replace(chances.choices[0], if_shifted=None, after_shift=None)
    chances = msgspec.structs.replace(chances, choices=[standing])
    played = load_with_terms(PlayedHand, _STANDARD.settlement.terms, _first("settle_hand"))
    return {
        "list_rulesets": replies.RuleSets([summary_of(rules) for rules in RULESETS.values()]),
        "get_ruleset": msgspec.structs.replace(
            detail, deck=detail.deck[:2], options=options, rules=detail.rules[:2]
        ),
        "give_verdict": verdict(
            _STANDARD, {}, _first("give_verdict")["hands"], _STANDARD.settlement.terms()
        ),
        "give_odds": chances,
        "get_odds": chances,
        "settle_hand": settlement(*played),
    }
