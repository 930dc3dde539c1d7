import json
import re
import unicodedata
from datetime import datetime, timedelta, timezone

import pytest

from sabacc.audit import respelling
from sabacc.model.timestamps import from_text
from sabacc.play.betting import Fold
from sabacc.play.command import Deal
from tests.support.records import audited, exported
from tests.support.table import Table

TIME = r'"(\d{4}-\d\d-\d\dT[\d:.]+Z)"'
EAST_OF_GREENWICH = timezone(timedelta(hours=2))


def export(names=("Zoé", "Rene\u0301"), hand=None):
    table = Table(seats=[{"name": name} for name in names], turn_seconds=30, reveal="after_hand")
    for _ in range(3):
        table.play(Deal(), Fold())
    return exported(table, hand=hand).decode()


def with_times(text, respell):
    return re.sub(TIME, lambda time: json.dumps(respell(time[1])), text)


def only_finding(text):
    report = audited(text.encode())

    assert report.verdict == "failed"
    [finding] = report.findings
    assert "Download the export again" in finding.message
    return finding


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
def test_respelled_times_are_named_as_the_cause(respell):
    assert "respelled its times" in only_finding(with_times(export(), respell)).message


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("hand", [None, 3])
def test_renormalised_names_are_named_as_the_cause(form, hand):
    text = export(hand=hand)
    finding = only_finding(unicodedata.normalize(form, text))

    assert "Unicode form" in finding.message
    assert finding.seq == json.loads(text)["events"][0]["seq"]


def test_both_at_once_are_named():
    text = unicodedata.normalize("NFD", with_times(export(), from_text))

    assert "times and changed the Unicode form" in only_finding(text).message


@pytest.mark.parametrize(("old", "new"), [("Zoé", "Zoè"), (":15:00.000Z", ":15:01Z")])
def test_a_real_change_is_not_excused(old, new):
    report = audited(export().replace(old, new).encode())

    assert report.verdict == "failed"
    assert not any("Download" in finding.message for finding in report.findings)


def test_a_forgery_is_still_found_behind_a_respelling():
    text = with_times(export(), from_text).replace('"type":"seat_folded"', '"type":"seat_stood"')
    first, *others = audited(text.encode()).findings

    assert "Download" in first.message
    assert others


def test_guessing_stops_at_its_budget(monkeypatch):
    hashed = []
    monkeypatch.setattr(respelling, "entry_hash", hashed.append)
    entry = json.loads(export())["events"][0]
    entry["data"]["forged"] = [f"é{number}" * 200 for number in range(60)]

    assert respelling.Respelling().undo(entry) is None
    assert 1 < len(hashed) < 100
