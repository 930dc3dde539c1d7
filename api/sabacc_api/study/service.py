"""Reviews, what-ifs and evidence. Each is made from one hand's entries, redacted for the caller."""

from collections.abc import Callable, Collection

from sabacc.commands.disputes import OpenDispute
from sabacc.model.types import replace
from sabacc.play.command import Play
from sabacc.study.evidence import Evidence, evidence_about
from sabacc.study.review import NO_PLAYS_RECORDED, Review, review
from sabacc.study.what_if import Finish, WhatIf
from sabacc_api.access.grants import Grant
from sabacc_api.games.guards import Attempt
from sabacc_api.history import hands
from sabacc_api.history.reading import Reader
from sabacc_api.history.text_views import labelled
from sabacc_api.pool_jobs import play_differently, seqs_of_plays, study_hand
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_work
from sabacc_api.scheduling.process_pool import stream_to_pool


def review_of(reader: Reader, hand: int, seat: int | None, after: int, limit: int) -> Review:
    """With no `seat`, it is the one in which the caller played that hand."""
    _require_plays(reader)
    if seat is None:
        reader.require_hand(hand)
        [summary] = hands.page(reader, hand - 1, 1).hands
        own = (one.seat for one in summary.seats if one.player == reader.caller.holder)
        if (seat := next(own, None)) is None:
            advice = "Use a seat's own token, or name a seat."
            raise Problem("invalid", f"This token had no seat in hand {hand}. {advice}", field="as")
    entries = reader.named(hands.read(reader, hand, seat)[1])
    return stream_to_pool(study_hand, entries, review, seat, after, limit)


def what_if(
    reader: Reader,
    hand: int,
    at: int,
    plays: list[Play],
    finish: Finish | None,
    *,
    labels: bool,
) -> WhatIf:
    _require_plays(reader)
    reader.require_finished(hand)
    reader.require_revealed(hand)
    entries = reader.named(hands.read(reader, hand, None)[1])
    outcome, state = stream_to_pool(study_hand, entries, play_differently, at, plays, finish)
    return replace(outcome, game=labelled(outcome.game, state)) if labels else outcome


def _require_plays(reader: Reader) -> None:
    if reader.state.table.settings.real_cards:
        raise Problem.of(NO_PLAYS_RECORDED)


def evidence_in(reader: Reader, hand: int, seqs: Collection[int]) -> dict[int, Evidence]:
    if not seqs:
        return {}
    return stream_to_pool(
        study_hand, reader.named(hands.read(reader, hand, None)[1]), evidence_about, seqs
    )


def require_a_disputed_play(read: Callable[[Grant], Reader], attempt: Attempt) -> None:
    """A guard: a dispute's `seq` must be a play of its hand. The engine has only the state."""
    command = attempt.command
    if not isinstance(command, OpenDispute) or command.seq is None:
        return
    if command.hand > attempt.state.finished_hands:
        return  # the engine refuses that
    with heavy_work():
        entries = hands.read(read(attempt.grant), command.hand, None)[1]
        plays = stream_to_pool(study_hand, entries, seqs_of_plays)
    if not any(command.seq in seqs for seqs in plays):
        seq = command.seq
        nearest = min((seqs[0] for seqs in plays), key=lambda at: abs(at - seq), default=None)
        advice = f"The nearest is at event {nearest}." if nearest else "Nobody played in it."
        message = f"Event {seq} is not a play in hand {command.hand}. {advice}"
        raise Problem("invalid", message, field="seq")
