"""Every feature's parts, made and passed to each other. Making them opens no connection.

This is apart from app.py because it imports psycopg, which must wait until gevent has patched the
process.
"""

from functools import partial

from sabacc.model.state import BLANK
from sabacc.record.codec import replay
from sabacc.rulesets import EVENTS
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.granting import Grants
from sabacc_api.access.players import StoredResults
from sabacc_api.access.staff import StoredStaff
from sabacc_api.access.tickets import Tickets
from sabacc_api.access.tokens import Tokens
from sabacc_api.accounts.debts import DEBTS
from sabacc_api.accounts.erasure import Erasure
from sabacc_api.accounts.game_standings import GAME_STANDINGS
from sabacc_api.accounts.scores import SCORES
from sabacc_api.accounts.standings import Standings
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.audits.service import Audits
from sabacc_api.db.database import Database
from sabacc_api.disputes.inbox import Inbox
from sabacc_api.disputes.projection import DISPUTES
from sabacc_api.disputes.service import Disputes
from sabacc_api.feed.outbox import feed_item
from sabacc_api.feed.readers import FeedReaders
from sabacc_api.feed.service import Feed
from sabacc_api.games.account_links import AccountLinks
from sabacc_api.games.changed_seats import require_both_parties, require_same_occupant
from sabacc_api.games.command_limits import limit_repeats, limit_table
from sabacc_api.games.former_players import limit_former_players
from sabacc_api.games.game_list import GameList
from sabacc_api.games.guards import Guard
from sabacc_api.games.lobby import Lobby
from sabacc_api.games.projections.games import GAMES
from sabacc_api.games.projections.players import PLAYERS
from sabacc_api.games.projections.seat_accounts import SEAT_ACCOUNTS, SEAT_NAMES
from sabacc_api.games.projections.summaries import SUMMARIES
from sabacc_api.games.results import GameResults
from sabacc_api.games.seats import Seats
from sabacc_api.games.service import Games
from sabacc_api.games.stalling import refuse_stalling
from sabacc_api.history.narration import Narration
from sabacc_api.history.projection import HANDS
from sabacc_api.history.reading import Reader, Readers
from sabacc_api.history.seat_names import SeatNames
from sabacc_api.http.declaration import GameChecks
from sabacc_api.http.request_limits import Limits
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.listings import Listings
from sabacc_api.log.projection import StreamType
from sabacc_api.log.shared_cache import SharedCache
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.parts import Parts
from sabacc_api.retention.deleted_games import require_undeleted
from sabacc_api.retention.deletion import Deletion
from sabacc_api.retention.pruning import PrunableGames, Pruning
from sabacc_api.retention.service import Retention
from sabacc_api.retention.tournaments import TournamentRetention
from sabacc_api.scheduling.background import Background
from sabacc_api.scheduling.pacing import give_way
from sabacc_api.settings import Settings
from sabacc_api.staff.service import Staff
from sabacc_api.streams.channels import Channels
from sabacc_api.streams.readers import EventReaders
from sabacc_api.streams.relay import Relay
from sabacc_api.study.service import require_a_disputed_play
from sabacc_api.tournaments.entries import Entries
from sabacc_api.tournaments.listing import TournamentList
from sabacc_api.tournaments.projections import TOURNAMENT_TABLES
from sabacc_api.tournaments.reading import TournamentReaders
from sabacc_api.tournaments.results import refuse_if_entered
from sabacc_api.tournaments.runner import Runner
from sabacc_api.tournaments.service import Tournaments
from sabacc_api.tournaments.waiting import TournamentWaits
from sabacc_api.turns.bots import Bots
from sabacc_api.turns.clocks import Clocks
from sabacc_api.turns.heartbeat import Heartbeat
from sabacc_api.turns.projection import DEADLINES
from sabacc_api.webhooks.deliveries import Deliveries
from sabacc_api.webhooks.service import Webhooks

SINCE_1_0 = (SUMMARIES, SEAT_ACCOUNTS, SEAT_NAMES, PLAYERS, DEBTS, SCORES, GAME_STANDINGS)
GAME_STREAM = StreamType(
    BLANK, replay, EVENTS, (GAMES, HANDS, DISPUTES, DEADLINES, *SINCE_1_0, TOURNAMENT_TABLES)
)


def wire(settings: Settings, shared: SharedCache | None = None) -> Parts:
    """The parts that both a worker and the `sabacc` command use."""
    parts = Parts()
    add = parts.add
    add(settings)
    database, background = add(Database(settings)), add(Background())
    keyring = add(Keyring.stored_in(database, settings.secret))
    signing_keys = add(SigningKeys(database, keyring))
    log = add(EventLog(database, keyring, signing_keys.public))
    people = add(log.people)
    background.sweep(log.forget_old_keys)
    seat_names = add(SeatNames(people))
    listings, narration = add(Listings(log)), add(Narration(log, seat_names))

    tokens, app_keys = add(Tokens(keyring)), add(AppKeys(database))
    add(Tickets(keyring, database.clock.now))
    add(Staff(StoredStaff(database), tokens))
    grants = add(Grants(log, listings, app_keys))

    links = add(AccountLinks(StoredResults(database), people))
    guards: list[Guard] = [
        partial(limit_former_players, listings),
        limit_repeats,
        limit_table,
        partial(refuse_stalling, log),
        partial(require_same_occupant, log),
        partial(require_both_parties, listings),
        links.guard,
        partial(require_a_disputed_play, partial(Reader, log, listings, seat_names)),
    ]
    games = add(
        Games(log, signing_keys, shared, grants, guards, GAME_STREAM, seat_names, feed_item)
    )
    readers = add(Readers(log, listings, seat_names, grants, games.state))
    add(Seats(games, links, tokens, app_keys))
    add(GameResults(log))
    lobby, audits = add(Lobby(GameList(database, people))), add(Audits(signing_keys))
    disputes = add(Disputes(games, grants, audits, readers.with_grant))
    add(Inbox(lobby, disputes, readers.of))

    tournaments = add(Tournaments(log, signing_keys, feed_item))
    runner = add(Runner(tournaments, games))
    tournament_readers = add(TournamentReaders(tournaments, runner, readers, tokens))
    add(Entries(tournaments, tournament_readers, tokens, grants.tournaments))
    add(TournamentList(database))

    feed = add(Feed(log, narration, tournaments.history))
    add(Standings(log, add(AccountTotals(database, feed.sequencer)), background))
    add(Erasure(log)).guards.append(refuse_if_entered)
    add(Webhooks(database, feed, settings, keyring))

    deletion = add(Deletion(database))
    add(Retention(deletion, readers))
    whole_tournaments = add(TournamentRetention(tournaments, tournament_readers, deletion))
    add(Pruning(database, deletion, [PrunableGames(games, readers, audits), whole_tournaments]))
    return parts


def wire_worker(settings: Settings, shared: SharedCache | None = None) -> Parts:
    """With the parts that answer requests and work between them, once `Background` starts."""
    parts = wire(settings, shared)
    add, background = parts.add, parts[Background]
    games, grants, readers, feed = parts[Games], parts[Grants], parts[Readers], parts[Feed]

    tournaments = parts[Tournaments]
    undeleted = partial(require_undeleted, parts[Database])
    add(
        GameChecks(
            readers.of, games.check_request, games.quota_key, undeleted, tournaments.state_for
        )
    )
    add(Limits(parts[Tokens], settings.rate_limit, games.quota_key, give_way))

    channels = Channels(games, settings, background)
    Relay(games, channels, background)
    add(EventReaders(channels, grants, readers, parts[Narration]))
    heartbeat = Heartbeat(settings, parts[Database], grants.nonce_of.cache_clear)
    Clocks(games, Bots(games, parts[Keyring], background), heartbeat, background)
    add(FeedReaders(feed, channels, grants, settings.heartbeat_seconds, background))
    parts[Runner].run_in(background, feed.sequencer)
    add(TournamentWaits(tournaments, channels, grants, background))
    Deliveries(parts[Webhooks], feed, background)
    return parts
