"""Share tokens, each of which reads one finished hand. None is stored."""

from sabacc.model.types import Value
from sabacc.play.command import HOST
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.grants import require_power
from sabacc_api.access.tokens import SHARE, Caller, SharedHand, Tokens
from sabacc_api.history.reading import Reader
from sabacc_api.problems import Problem

HEAD_DIGITS = 12  # enough to tell one history of a game from another


class Share(Value, frozen=True):
    """A token that reads one hand of this game."""

    token: str
    game: str
    hand: int


def share(tokens: Tokens, app_keys: AppKeys, reader: Reader, hand: int) -> Share:
    require_power(reader.caller, "share")
    reader.require_finished(hand)
    sharer, now = reader.caller, reader.grant.as_of
    host = now.table.settings.host
    key_version = sharer.version if sharer.holder == HOST else app_keys.live_version(host)
    if key_version is None:
        raise Problem("conflict", "This game's app key has been revoked, so nothing is shared.")
    head = (now.head or "")[:HEAD_DIGITS]
    shared = SharedHand(hand, sharer.holder, sharer.version, now.seq, head)
    return Share(tokens.issue(Caller(SHARE, reader.game, key_version, shared)), reader.game, hand)
