import json
import re
import unicodedata
from datetime import datetime, timedelta, timezone

import pytest

from sabacc.model.timestamps import from_text
from sabacc.play.betting import Fold
from sabacc.play.command import Deal
from tests.support.records.exports import audited, exported
from tests.support.tables.table import Table

TIME = r'"(\d{4}-\d\d-\d\dT[\d:.]+Z)"'
EAST_OF_GREENWICH = timezone(timedelta(hours=2))


def export(names=("Zoé", "Rene\u0301"), hand=None):
    table = Table(seats=[{"name": name} for name in names], turn_seconds=30, reveal="after_hand")
    for _ in range(3):
        table.play(Deal(), Fold())
    return exported(table, hand=hand).decode()


def with_times(text, respell):
    return re.sub(TIME, lambda time: json.dumps(respell(time[1])), text)


def first_finding(text):
    report = audited(text.encode())

    assert report.verdict == "failed"
    return report.findings[0].message


@pytest.mark.parametrize(
    "respell",
    [
        lambda time: time.replace(".000Z", "Z"),
        lambda time: time.replace("Z", "0000Z"),
        lambda time: time.replace("T", " ").removesuffix("Z"),
        lambda time: datetime.fromisoformat(time).astimezone(EAST_OF_GREENWICH).isoformat(),
        lambda time: f"/Date({from_text(time)})/",
        from_text,
    ],
)
def test_respelled_times_fail_with_a_hint(respell):
    assert "download the export again" in first_finding(with_times(export(), respell))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("hand", [None, 3])
def test_renormalised_names_fail_with_a_hint(form, hand):
    text = unicodedata.normalize(form, export(hand=hand))

    assert "download the export again" in first_finding(text)
