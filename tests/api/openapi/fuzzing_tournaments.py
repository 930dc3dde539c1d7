"""Real tournaments for Schemathesis to aim at, and bodies that they will take."""

from tests.api.openapi.fuzzing_games import NO_HURRY, RNG
from tests.support.clients.client import Tournament

STAGES = ("registering", "playing", "paused", "ended")
_STAGE_FOR = {
    "enter_tournament": "registering",
    "delete_tournament": "ended",
    "start_round": "registering",
    "resume": "paused",
}
_SENDERS = {
    "entropy": ["entrant"],
    "withdraw": ["host", "entrant"],
    "pause": ["host", "referee"],
    "resume": ["host", "referee"],
}


class Tournaments:
    def __init__(self, client):
        self.client, self._created, self._spares = client, {}, {}

    def add(self, created):
        """No bot may play for ever, so a tournament that has one is never started."""
        if all(created["entrant_tokens"]):
            self._created[created["tournament"]["id"]] = Tournament(self.client, created)

    def find(self, id):
        return self._created.pop(id, None)

    def forget(self, id):
        """Call it once the tournament has changed, since it may have left its stage."""
        self._spares = {stage: each for stage, each in self._spares.items() if each.id != id}

    def spare(self, stage):
        if stage not in self._spares:
            self._spares[stage] = self._brought_to(stage)
        return self._spares[stage]

    def _brought_to(self, stage):
        # A dealt round ends only when its hands have been played.
        real = stage == "ended" or RNG.random() < 0.5
        tournament = self.client.tournament(
            [{"name": "North", "account": "club:1"}, {"name": "East"}, {}, {}],
            open=True,
            ruleset=RNG.choice(["standard", "kessel"]),
            table_size=2,
            late_entry_until=2,
            points=[3, 1],
            **({"cards": "real"} if real else {"turn_seconds": NO_HURRY}),
        )
        if stage != "registering":
            tournament.act("host", "start_round").ok()
        if stage == "paused":
            tournament.act("host", "pause").ok()
        if stage == "ended":
            tournament.act("host", "end").ok()
            tournament.until(status="ended")
        return tournament


def stage_for(operation, action):
    """A stage at which this can succeed."""
    return _STAGE_FOR.get(action or operation) or ("playing" if action else RNG.choice(STAGES))


def senders_of(action):
    return _SENDERS.get(action, ["host"])


def fitting_tournament_body(tournament, role, drawn):
    if "join_code" in drawn:
        return {**drawn, "join_code": tournament.created["join_code"]}
    match drawn.get("type"):
        case "withdraw":
            return {**drawn, "entrant": 1 if role == "entrant" else RNG.randint(1, 4)}
        case "start_round":
            return {**drawn, "tables": RNG.choice([None, [[4, 1], [2, 3]]])}
    return drawn
