"""Times as the record writes them. The engine counts in milliseconds since 1970."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def to_text(instant: int) -> str:
    return (_EPOCH + instant * _MILLISECOND).isoformat(timespec="milliseconds")[:-6] + "Z"


def from_text(text: str) -> int:
    return from_datetime(datetime.fromisoformat(text))


def from_datetime(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND
