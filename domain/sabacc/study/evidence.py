"""What the record shows about one disputed play."""

from collections.abc import Collection
from typing import Annotated, Any

from sabacc.events.narrator import seat_label
from sabacc.model import timestamps
from sabacc.model.types import ActionJson, Value, about
from sabacc.model.view import DisplayName, Reclaimed
from sabacc.record.prose import Line
from sabacc.study.hand_record import HandRecord, PlayMade, SentBy
from sabacc.views import legal_actions


class Evidence(Value, frozen=True):
    """The play in events `seq` to `last_seq`, as far as the caller may see it."""

    seq: int
    last_seq: int
    seat: int
    player: str | None
    display_name: DisplayName
    sent_by: Annotated[
        SentBy,
        about("With `clock` or `away` the server played, as time ran out or the player was away."),
    ]
    reclaimed: Reclaimed
    played: Annotated[
        dict[str, Any] | None,
        about("The action, or only its `type` if its card is hidden. Null if the server played."),
    ]
    signed: Annotated[bool, about("It came with a proof, which the dispute's `audit` checks.")]
    at: str
    deadline: str | None
    ms_to_spare: Annotated[int | None, about("From `at` to `deadline`, so negative if late.")]
    legal_actions: Annotated[list[ActionJson], about("What the seat could have played.")]
    complete: Annotated[
        bool,
        about("If false, the seat's cards or tokens are hidden, and so are the plays of them."),
    ]
    history: list[Line]


def evidence_about(record: HandRecord, seqs: Collection[int]) -> dict[int, Evidence]:
    """The evidence for each of these seqs that is an event of a play."""
    found = {}
    for play in record.plays():
        if asked := [seq for seq in seqs if seq in play.seqs]:
            found.update(dict.fromkeys(asked, _evidence(record, play)))
    return found


def _evidence(record: HandRecord, play: PlayMade) -> Evidence:
    state, seat, at = play.before, play.seat, play.entries[0]["at"]
    player, deadline = state.table.seats[seat].player, state.deadline
    earlier = record.entries[: play.seqs[0] - record.seqs[0]]
    secrets = (secret for entry in earlier for secret in entry["secrets"])
    return Evidence(
        seq=play.seqs[0],
        last_seq=play.seqs[-1],
        seat=seat,
        player=player,
        display_name=seat_label(state.table, seat),
        sent_by=play.sent_by,
        reclaimed=state.table.reclaimed(seat),
        played=play.action,
        signed=play.signed,
        at=at,
        deadline=deadline,
        ms_to_spare=timestamps.from_text(deadline) - timestamps.from_text(at) if deadline else None,
        legal_actions=legal_actions(state, seat),
        complete=all("value" in secret for secret in secrets if secret["for"] == player),
        history=play.history,
    )
