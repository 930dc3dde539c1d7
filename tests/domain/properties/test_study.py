"""Evidence, reviews and what-ifs agree with the game as it was played, and leak nothing."""

import random

import msgspec

from sabacc.calculators.odds import odds_in
from sabacc.engine import commands_of
from sabacc.model.canonical import canonical
from sabacc.model.types import replace
from sabacc.record.access import Access, Viewer
from sabacc.record.codec import replay
from sabacc.rulesets import rules_of
from sabacc.study.evidence import evidence_about
from sabacc.study.review import review
from sabacc.study.what_if import Branch
from sabacc.views import legal_actions, view
from tests.support.records.hand_records import HOST_VIEWER, record_of
from tests.support.tables.table import GAME

# Each of these is no play, but changes how a hand goes on or which seats its result lists.
INTERRUPTIONS = {"turn_timed_out", "hand_voided", "leave_requested", "token_replaced"}
INTERRUPTIONS |= {"seat_sat_in", "seat_opened", "player_seated"}


def hands_of(games):
    return [(table, hand) for table in games for hand in range(1, table.state.table.hand + 1)]


def just_after(hand):
    """The host's access when the hand has just ended: later seeds and all tokens are closed."""
    return Access(HOST_VIEWER, "referee", hand, False, frozenset())


def state_at(table, seq):
    return next((state for state in table.rests if state.seq == seq), None)


def test_what_if_with_the_real_plays_gives_the_real_result(games):
    rng, replayed = random.Random(1), 0
    for table, hand in hands_of(games):
        record = record_of(table, hand, just_after(hand))
        since = max((e["seq"] for e in record.entries if e["type"] in INTERRUPTIONS), default=0)
        plays = [play for play in record.plays() if play.seqs[0] > since]
        ended = next(entry for entry in record.entries if entry["type"] == "hand_ended")
        kinds = commands_of(rules_of(table.state))
        for start in {0, rng.randrange(len(plays))} if plays else ():
            branch = Branch(record, plays[start].seqs[0] - 1)
            actions = [play.action for play in plays[start:]]
            for action in actions:
                assert branch.play(msgspec.convert(action, kinds[action["type"]])) is None

            outcome = branch.outcome()
            assert branch.state.table.last_result == table.events[ended["seq"] - 1].result
            assert outcome.game.turn is None
            assert canonical(outcome.plays) == canonical(actions)
            replayed += 1
    assert replayed >= len(games)


def test_as_played_with_no_other_play_gives_the_real_result(games):
    replayed = 0
    for table, hand in hands_of(games):
        record = record_of(table, hand, just_after(hand))
        interruptions = INTERRUPTIONS - {"turn_timed_out"}
        since = max((e["seq"] for e in record.entries if e["type"] in interruptions), default=0)
        for play in [play for play in record.plays() if play.seqs[0] > since][:1]:
            branch = Branch(record, play.seqs[0] - 1)

            branch.finish("as_played")

            assert branch.state.table.last_result == record.result
            replayed += 1
    assert replayed


def test_bots_finish_a_hand_from_any_play_and_meet_no_later_secret(games, sized):
    rng = random.Random(2)
    for table, hand in hands_of(games)[:: sized(5, 1)]:
        record = record_of(table, hand, just_after(hand))
        if not (plays := list(record.plays())):
            continue
        at = rng.choice(plays).seqs[0] - 1
        branch = Branch(record, at)
        played = [e["data"] for e in record.entries if e["type"] == "shift_token_played"]
        for seat in branch.outcome().game.seats:
            spent = [data["token"] for data in played if data["seat"] == seat.seat]
            assert set(seat.details.get("tokens", ())) <= set(spent)

        branch.finish("easy")

        outcome = branch.outcome()
        assert (outcome.game.turn, outcome.game.last_hand.hand) == (None, hand)
        secrets = (secret for entry in table.entries for secret in entry["secrets"])
        seeds = {secret["value"].get("seed") for secret in secrets} - {None}
        text = msgspec.json.encode(outcome).decode()
        assert seeds
        assert not any(seed in text for seed in seeds)


def test_evidence_names_a_hidden_card_only_to_whoever_may_see_it(games, sized):
    checked = 0
    for table, hand in hands_of(games)[:: sized(3, 1)]:
        whole = record_of(table, hand)
        plays = [play for play in whole.plays() if state_at(table, play.seqs[0] - 1)]
        seqs = [play.seqs[0] for play in plays]
        shown = msgspec.json.encode([entry["data"] for entry in whole.entries]).decode()
        full = evidence_about(whole, seqs)
        public = evidence_about(record_of(table, hand, Access.while_playing(None)), seqs)
        for play in plays:
            seq, live = play.seqs[0], state_at(table, play.seqs[0] - 1)
            assert full[seq].complete
            assert full[seq].legal_actions == legal_actions(live, play.seat)
            assert all(action in full[seq].legal_actions for action in public[seq].legal_actions)
            assert not public[seq].complete or public[seq] == full[seq]

            held = live.live_hand.seats[play.seat]
            told = msgspec.json.encode([public[seq].played, public[seq].legal_actions]).decode()
            unplayed = live.kept.get(full[seq].player, ())
            for secret in (*held.cards, *held.field, *unplayed):
                assert f'"{secret}"' in shown or f'"{secret}"' not in told
            checked += 1
    assert checked


def test_a_review_is_what_the_seat_saw_at_the_time(games, sized):
    reviewed = 0
    for table, hand in hands_of(games)[:: sized(10, 1)]:
        for play in list(record_of(table, hand).plays())[:1]:
            player = play.before.table.seats[play.seat].player
            record = record_of(table, hand, Access.while_playing(player))
            decisions = review(record, play.seat, 0, 3, work=0).decisions

            assert decisions == review(record_of(table, hand), play.seat, 0, 3, work=0).decisions
            for decision in decisions:
                if live := state_at(table, decision.seq - 1):
                    seen = view(GAME, live, play.seat)
                    assert decision.odds == odds_in(seen)
                    assert decision.suggested["type"] in {a["type"] for a in seen.legal_actions}
                    reviewed += 1
    assert reviewed


def test_a_share_opens_only_what_serves_its_hand_and_the_sharer_sees(games):
    for table in games:
        secrets = [secret for entry in table.entries for secret in entry["secrets"]]
        for viewer in (HOST_VIEWER, Viewer("seat", "p1"), Viewer("spectator")):
            sharer = table.access(viewer)
            for hand in range(1, table.state.table.hand + 1):
                opened = list(filter(replace(sharer, only_hand=hand).sees, secrets))

                assert opened == [s for s in secrets if s["hand"] == hand and sharer.sees(s)]


def test_a_shared_hand_replays_to_its_own_result_and_holds_no_other(games):
    for table in games:
        sharer = table.access(HOST_VIEWER)
        for hand in range(1, table.state.finished_hands + 1):
            share, state = replace(sharer, only_hand=hand), None
            own = [entry for entry in table.entries if entry["hand"] == hand]
            start = next(n for n, entry in enumerate(own) if entry["type"] == "hand_started")
            for entry in map(share.redact, own[start:]):
                state = replay([entry], state)

                assert state.table.last_result is None or state.table.last_result.hand == hand

            assert state.table.last_result.hand == hand
