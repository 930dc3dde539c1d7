"""All that a crowd did: the log and the pruned files, read with no help from the service."""

import json

import psycopg


class History:
    """A stream that a killed prune saved and did not delete is read from the database."""

    def __init__(self, env, folder=None):
        self._url = env["SABACC_DATABASE_URL"]
        with psycopg.connect(self._url) as connection:
            self.stored = {str(id) for (id,) in connection.execute(_STREAMS)}
        files = sorted(folder.glob("sabacc-*")) if folder else []
        named = {path.stem.removeprefix("sabacc-"): path for path in files}
        self.files = {stream: path for stream, path in named.items() if stream not in self.stored}

    def entries(self):
        """Each stream's are together, and in order."""
        with psycopg.connect(self._url) as connection:
            for (body,) in connection.cursor().stream("SELECT body FROM events ORDER BY game, seq"):
                yield json.loads(body)
        for path in self.files.values():
            for record in records_in(path):
                yield from record["events"]


_STREAMS = "SELECT game FROM events WHERE seq = 1"


def records_in(path):
    """A game's file has one. A tournament's has its own, and then one for each table."""
    text = path.read_bytes()
    return map(json.loads, text.splitlines()[1:] if path.suffix == ".jsonl" else [text])


def is_tournament(stream):
    return stream[14] == "8"  # the UUID's version
