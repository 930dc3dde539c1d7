"""What the reference's examples are taken from: a tournament of two that has yet to start."""

from functools import cache
from random import Random

from msgspec.structs import asdict

from sabacc.model import timestamps
from sabacc.play.command import HOST, CommandEnvelope
from sabacc.record.entries import Signer, receipt_for
from sabacc.tournament import record
from sabacc.tournament.commands import Enter, StartRound
from sabacc.tournament.engine import Decision, decide
from sabacc.tournament.export import tournament_chunks
from sabacc.tournament.state import BLANK
from sabacc.tournament.terms import CreateTournament, NewEntrant
from sabacc.tournament.views import view
from sabacc_api.access.tournament_access import exported, redacted
from sabacc_api.pool_jobs import audit_tournament_export
from sabacc_api.tournaments.entries import Entered, TournamentKeys, TournamentMade
from sabacc_api.tournaments.listing import TournamentRow, TournamentsPage
from sabacc_api.tournaments.reading import TournamentActed, TournamentEventsPage, TournamentSeen

_ID, _HOST = "3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716", "e2a41c77-58b3-4f19-b0d2-6c93f5a8d104"
_NOW, _TOKEN = "2026-05-04T20:15:00.000Z", "sabacc.…"


class _Sample:
    def __init__(self) -> None:
        self._state, self._signer, self._chance = BLANK, Signer(bytes(32)), Random(0).randbytes
        self.id = _ID
        self.keys = TournamentKeys([_TOKEN], _TOKEN, "1-PWQN-4D7K-XB2M-T6RA")
        made = self._send(CreateTournament(_HOST, "Spring Open", (NewEntrant("North"),), True))
        self.made = TournamentMade(**asdict(self.keys), tournament=made.tournament)
        self.receipt = made.receipt
        own = exported(self._state, self._entries, [self._signer.public], self._signer, {})
        self.audit = audit_tournament_export(tournament_chunks(own, ()), [self._signer.public])
        self.entered = Entered(self._send(Enter("South")).tournament, 2, _TOKEN)
        self.started = self._send(StartRound())
        self.events = TournamentEventsPage(self.started.events, None)
        row = TournamentRow(_ID, "Spring Open", "standard", "playing", 1, 2, _NOW, {})
        self.page = TournamentsPage([row], None)

    def _send(self, command: CreateTournament | Enter | StartRound) -> TournamentActed:
        before, now = self._state, timestamps.from_text(_NOW)
        envelope = CommandEnvelope(command, HOST, now, self._chance(32).hex())
        decision = decide(before, envelope)
        assert isinstance(decision, Decision)
        self._entries = record.seal(_ID, before, envelope, decision, self._signer, self._chance)
        state = self._state = record.replay(self._entries, before)
        seen, events = TournamentSeen(**asdict(view(state))), redacted(state, self._entries)
        return TournamentActed(seen, events, receipt_for(self._entries[-1]))


sample = cache(_Sample)
