"""Reading the feed."""

from sabacc_api.http.common_schemas import limit_field, wait_field
from sabacc_api.http.fields import Text, Word
from sabacc_api.http.loading import Strict


class FeedQuery(Strict):
    after = Text(
        1, 64, about="A `cursor`, or `now` for the end. With none, it starts at the oldest item."
    )
    limit = limit_field(100)
    wait = wait_field("item")
    include = Word(
        ["text", "tournaments", "text,tournaments", "tournaments,text"],
        about="With `text`, each item has its `history`. With `tournaments`, their own items come "
        "too, beside those of their tables.",
    )
