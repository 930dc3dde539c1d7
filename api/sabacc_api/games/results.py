"""One game's results."""

from collections.abc import Iterator

from sabacc.events.disputes import TransferSettled
from sabacc.model.types import replace
from sabacc.record.codec import read_event, replay
from sabacc.record.entries import appends_in
from sabacc.record.names import Names, is_stand_in
from sabacc.results import Results, results, results_of
from sabacc_api.access.grants import spans_host
from sabacc_api.access.players import StoredResults
from sabacc_api.damage import Damaged
from sabacc_api.games.stored_accounts import account_in, read_people
from sabacc_api.history.reading import Reader
from sabacc_api.log.event_log import EventLog
from sabacc_api.scheduling.pacing import paced


class GameResults:
    def __init__(self, log: EventLog) -> None:
        self._log, self._stored = log, StoredResults(log.database)

    def of(self, reader: Reader) -> Results:
        game, state = reader.game, reader.state
        if reader.grant.limit:  # the stored sums have moved on, so these are counted from the log
            appends = appends_in(reader.each_entry(1, state.seq))
            events = ([read_event(entry) for entry in append] for append in paced(appends))
            found = results_of(events, reader.grant.viewer.player, _later_transfers(reader))
            return _named(found, reader.names)
        sums = self._stored.sums(game)
        if sums.seq != state.seq:  # a command came between the two reads
            state = replay(paced(self._log.up_to(game, sums.seq)))
        # A game that could not be indexed has only rows that later hands began, with no name.
        if sum(tally.name is not None for tally in sums.tallies) != state.table.players:
            raise Damaged.derived(game, "players")
        [created] = reader.entries(1, 1)
        found = results(state, sums.tallies, sums.owed, created["data"]["table"]["sabacc_pot"])
        found = _named(found, reader.names)
        if not spans_host(reader.caller):
            return found
        links = [(game, text) for text in sums.ciphertexts.values()]
        linked = read_people(self._log.people, reader.caller.scope, links)
        accounts = {player: account_in(linked, text) for player, text in sums.ciphertexts.items()}
        players = [replace(row, account=accounts.get(row.player)) for row in found.players]
        return replace(found, players=players)


def _later_transfers(reader: Reader) -> Iterator[TransferSettled]:
    """Those since a former player left, by rulings on the hands that they read."""
    for record in reader.dispute_records(None, 0, reader.grant.as_of.table.disputes):
        later = (read_event(entry) for entry in record if entry["seq"] > reader.state.seq)
        yield from (event for event in later if isinstance(event, TransferSettled))


def _named(found: Results, names: Names) -> Results:
    given = names([row.player for row in found.players if is_stand_in(row.name)])
    players = [replace(row, name=given.get(row.player, row.name)) for row in found.players]
    return replace(found, players=players)
