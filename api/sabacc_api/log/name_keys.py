"""What a host's players are found by: their name or its start, in any letter case or width.

The key of a name begins with the key of each of its starts, so one index serves both searches.
"""

import hmac
from hashlib import sha256
from typing import Final

from sabacc.model.spelling import plain
from sabacc.record.names import is_stand_in
from sabacc_api.log.keyring import Secret

LETTERS: Final = 64  # that count. Folding can make a name much longer.
BYTES_A_LETTER: Final = 4
PADDED_TO: Final = 16  # letters, so that nearly all hidden keys have one length
AFTER_ANY_REST: Final = b"\xff" * LETTERS * BYTES_A_LETTER


def name_key(host: str, name: str) -> bytes:
    """For a name that is in the clear record, or the start of one."""
    return sha256(host.encode()).digest()[:12] + _folded(name).encode()


def hidden_name_key(secret: Secret, host: str, name: str, *, whole: bool = True) -> bytes:
    """For a name that the record leaves out. A dump shows only how far two such names agree."""
    letters = _folded(name)
    padding = "\0" * (-len(letters) % PADDED_TO) if whole else ""
    so_far, key = hmac.new(secret.key("name keys"), host.encode(), "sha256"), b""
    for letter in letters + padding:
        so_far.update(letter.encode())
        key += so_far.digest()[:BYTES_A_LETTER]
    return key


def _folded(name: str) -> str:
    folded = plain(name).strip()[:LETTERS]
    # Set apart, or a search for "Se" would find every seat that is recorded as "Seat 2".
    return f"\0{folded}" if is_stand_in(folded.capitalize()) else folded
