"""Audits and exports. Both are made from what the caller may see, so they agree."""

from collections.abc import Iterator

from sabacc.audit import NotJson, Report, Unreadable, audit_entries
from sabacc_api.history.reading import Reader
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.pool_jobs import audit_upload
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_download
from sabacc_api.scheduling.process_pool import stream_to_pool

SCRIPTED_WEIGHT = 32  # heavy requests, for a download that holds a script between its chunks


class Audits:
    def __init__(self, signing_keys: SigningKeys) -> None:
        self.signing_keys = signing_keys

    def of_hand(self, reader: Reader, hand: int) -> Report:
        first, last = reader.audited_span(hand)
        entries, trusted = reader.audited_entries(hand, first, last), self.signing_keys.public()
        return stream_to_pool(
            audit_entries,
            entries,
            trusted,
            hand=hand,
            game=reader.game,
            last_seq=last,
            names=reader.names_in_hand(hand),
        )

    def of_upload(self, upload: list[bytes], player_keys: list[str]) -> Report:
        try:
            return stream_to_pool(audit_upload, upload, self.signing_keys.public(), player_keys)
        except NotJson as error:
            raise Problem("malformed", str(error)) from None
        except Unreadable as error:
            raise Problem("invalid", str(error)) from None

    def export(self, reader: Reader, hand: int | None) -> Iterator[bytes]:
        chunks = reader.export(hand, self.signing_keys.public(), self.signing_keys.current())
        return heavy_download(
            chunks, SCRIPTED_WEIGHT if reader.state.table.settings.scripted else 1
        )
