"""A view with its words: the labels of its legal actions, and its hand's history."""

from sabacc.model.state import State
from sabacc.model.types import replace
from sabacc.model.view import View
from sabacc.play.command import HOST
from sabacc.record.codec import replay
from sabacc.views import legal_actions
from sabacc_api.history.narration import Narration
from sabacc_api.history.reading import Reader, Viewpoint
from sabacc_api.scheduling.pacing import heavy_work, paced

MOST_LINES = 1000


def labelled(seen: View, state: State) -> View:
    """The view of this state, with a `label` on each legal action."""
    if not seen.legal_actions:
        return seen
    by = HOST if seen.you is None else seen.you
    return replace(seen, legal_actions=legal_actions(state, by, labels=True))


def with_labels(reader: Reader, at: int | None, seen_by: Viewpoint | None) -> View:
    seen = reader.view_asked(at, seen_by)
    if not seen.legal_actions or (seen_by is None and seen.seq == reader.state.seq):
        return labelled(seen, reader.state)
    # Any other view's labels come from redacted entries, as the view itself does.
    with heavy_work():
        entries = reader.entries(_dealt_at(reader, seen), seen.seq)
        return labelled(seen, replay(paced(reader.named(entries))))


def with_history(
    narration: Narration, reader: Reader, at: int | None, seen_by: Viewpoint | None
) -> View:
    seen = with_labels(reader, at, seen_by)
    with heavy_work():
        first = max(_dealt_at(reader, seen), seen.seq - MOST_LINES + 1)
        entries = reader.entries(first, seen.seq)
        if isinstance(seen_by, int):
            entries = reader.redactor.seen_while_playing(seen.seats[seen_by].player, entries)
        return replace(seen, history=narration.history(entries, reader.names))


def _dealt_at(reader: Reader, seen: View) -> int:
    """The seq of the view's latest deal, or 1 if it has had none."""
    return next(reader.hand_rows(seen.hand - 1, 1)).first_seq if seen.hand else 1
