"""What the reference says of fields and parameters whose names do not say it all."""

FIELDS = {
    "Envelope": {
        "seq": "From 1, with no gaps.",
        "by": "A seat, `host`, `clock`, `guest`, `operator`, or a player who has left.",
        "prev": "The hash of the event before.",
        "command": "On the first of a command's events.",
        "signature": "On the last of a command's events.",
    },
    "Secret": {
        "for": "The player who may see it at once, if any.",
        "hand": "It is revealed with this hand; if null, with the game.",
        "commit": "SHA-256 of the salt, then the canonical value.",
    },
    "ProblemDetails": {
        "field": "With `invalid`: the path to what is wrong, such as `seats.1.stack`.",
        "rule": "The id of the rule that refuses the action.",
        "legal_actions": "With `illegal_action`: what the caller may play instead.",
    },
    "CreateGameRequest": {
        "reveal": "When seats and spectators get a hand's secrets; with `referee`, never.",
        "turn_seconds": "The time for each turn, after which the server plays it.",
        "auto_deal": "The server deals each hand, after a short pause.",
        "metadata": "Your own labels, to find the game by. Everyone at the table can read them.",
        "script": "For tests and teaching. The first entry serves hand 1, and so on.",
    },
    "NewSeat": {"stack": "By default 1,000, unless the rule set fixes it."},
    "Setting": {"follows": "If the default follows another option, how."},
}

PARAMETERS = {
    "id": "The game's id.",
    "hand": "The hand's number, from 1.",
    "dispute": "The dispute's `id`.",
    "ruleset": "A rule set's id.",
    "options": "A game's `options` as JSON, for the values that they give the cards.",
    "status": "Only those with this status.",
    "created_after": "From this time on. A date alone will do; with no zone it is UTC.",
    "created_before": "Up to, but not including, this time.",
    "metadata": "Labels that must all match, as `metadata.channel=42` or `metadata[channel]=42`.",
    "after": "Where to go on from: the `next` of the page before.",
    "limit": "The most to put on one page.",
    "at": "Replay the game up to and including this event.",
    "as": "Show what this seat saw, or `all` the cards. The hand must be revealed to the caller.",
    "wait": "If there is no event yet, wait so many seconds for one.",
    "ticket": "In place of the token, for an EventSource.",
    "Last-Event-ID": "For a stream: the `seq` of the last event received. It overrides `after`.",
    "Idempotency-Key": "A random value. For a day, a repeat with it gets the first answer.",
}
