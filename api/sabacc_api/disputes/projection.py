"""A row for each dispute, with its status and the events about it."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import case

from sabacc.events.disputes import DisputeOpened, DisputeRuled, TransferSettled
from sabacc_api.db.changes import Change, Write, insert_rows
from sabacc_api.db.tables import disputes
from sabacc_api.log.projection import Append, Projection

_FOLLOWS = (DisputeOpened, DisputeRuled, TransferSettled)

_insert = insert_rows(disputes, "dispute", "status", "seqs", "host", "opened_at")
_SAVE = Write(
    _insert.on_conflict_do_update(
        index_elements=[disputes.c.game, disputes.c.dispute],
        set_={
            "seqs": disputes.c.seqs + _insert.excluded.seqs,
            "status": case(
                (disputes.c.status == "open", _insert.excluded.status), else_=disputes.c.status
            ),
        },
    )
)


def _changes(append: Append) -> Iterator[Change]:
    seqs = defaultdict(list)
    for entry in append.of(*_FOLLOWS):
        seqs[entry["data"]["dispute"]].append(entry["seq"])
    rulings = [entry["data"] for entry in append.of(DisputeRuled)]
    outcomes = {ruling["dispute"]: ruling["outcome"] for ruling in rulings}
    if_new = {"host": append.after.table.settings.host, "opened_at": append.at}
    yield _SAVE(
        rows=[
            {"dispute": n, "status": outcomes.get(n, "open"), "seqs": seqs[n], **if_new}
            for n in seqs
        ]
    )


DISPUTES = Projection(disputes, _FOLLOWS, _changes)
