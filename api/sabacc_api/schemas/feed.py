"""Reading the feed."""

from sabacc_api.schemas.common import limit_field
from sabacc_api.schemas.fields import Digits, Text, Word
from sabacc_api.schemas.history import LONGEST_WAIT
from sabacc_api.schemas.loading import Strict


class FeedQuery(Strict):
    after = Text(
        1, 64, about="A `cursor`, or `now` for the end. With none, it starts at the oldest item."
    )
    limit = limit_field(100)
    wait = Digits(
        0,
        LONGEST_WAIT,
        load_default=0,
        about="If there is no item yet, wait so many seconds for one.",
    )
    include = Word(["text"], about="With `text`, each item has its `history`.")
