"""Which refusals each operation may give Schemathesis, and why. Any other is a failure."""

from tests.support.clients.contract import resolved

_ABOUT_A_HAND = "get_hand audit_hand review_hand ask_what_if share_hand export_game"

# A request that fits its schema must succeed, but for these.
REFUSALS = [
    (401, "A drawn join code is not the game's.", "add_seat read_invitation"),
    (409, "The game has ended.", "read_invitation"),
    (422, "The game has begun, so its seats are fixed.", "read_invitation"),
    (403, "Only the app key may do this.", "get_tokens replace_token add_seat rule_on_dispute"),
    (403, "Only the app key may do this.", "delete_game"),
    (409, "The game has not ended.", "delete_game"),
    (403, "Each command has its senders, and a seat with a key must sign.", "act open_dispute"),
    (403, "The cards are hidden from this token.", "get_game get_hand get_odds"),
    (403, "The hand is not revealed to this token.", "review_hand ask_what_if"),
    (403, "A former player reads no later hand.", "audit_hand export_game get_dispute"),
    (404, "The game has no such hand or dispute.", f"{_ABOUT_A_HAND} get_dispute rule_on_dispute"),
    (404, "The webhook is made up, or was deleted before.", "delete_webhook resume_webhook"),
    (404, "The member of staff is made up.", "get_staff delete_staff"),
    (404, "No seat has a made-up account.", "get_account"),
    (422, "A drawn season ends before it begins.", "get_account"),
    (422, "The game has no such player or hand.", "list_hands"),
    (409, "The person is still playing.", "erase_account"),
    (409, "The name is taken.", "appoint_staff"),
    (422, "The name is blank, or `host`.", "appoint_staff"),
    (409, "The hand is still in play.", "share_hand ask_what_if open_dispute"),
    (409, "A game with real cards records no decisions.", "review_hand"),
    (409, "The seat has no cards at that step.", "get_odds"),
    (409, "The game has moved on, or ended.", "act add_seat replace_token rule_on_dispute"),
    (422, "Options and cards depend on the rule set.", "create_game get_ruleset write_rule_sheet"),
    (422, "Terms and cards depend on the rule set.", "give_verdict give_odds settle_hand"),
    (422, "The rules refuse the play.", "act ask_what_if"),
    (422, "The game has no such step or seat.", "get_game get_hand get_odds review_hand"),
    (422, "The game has no such play or seat.", "open_dispute rule_on_dispute"),
    (422, "Some fields exclude each other.", "add_seat replace_token"),
    (422, "A drawn cursor is not the server's.", "list_games list_accounts list_account_hands"),
    (422, "A drawn cursor is not the server's.", "list_all_disputes read_feed"),
    (422, "A drawn ticket holds a control character.", "list_events"),
    (422, "A drawn file is not a record.", "audit_upload"),
    (422, "Drawn rounds, levels or entrants cannot work together.", "create_tournament"),
    (401, "A drawn join code is not the tournament's.", "enter_tournament"),
    (422, "Entries have closed, or the tournament cannot take this one.", "enter_tournament"),
    (409, "The tournament has ended.", "enter_tournament"),
    (403, "Each action has its senders.", "act_in_tournament"),
    (409, "The tournament is at another stage.", "act_in_tournament delete_tournament"),
    (422, "The tournament has no such entrants.", "act_in_tournament"),
    (422, "A drawn cursor is not the server's.", "list_tournaments"),
]


def allowed_for_valid(name):
    return ["2xx", *sorted({str(status) for status, _, names in REFUSALS if name in names.split()})]


def allowed_for_invalid(path, operation):
    """For a request that breaks its schema."""
    allowed = ["400", "422"]
    if operation.get("security"):
        allowed.append("401")  # the token is left out
    if "{" in path:
        allowed.append("404")  # a malformed path names nothing
    if any(resolved(parameter)["in"] == "query" for parameter in operation.get("parameters", ())):
        allowed.append("413")  # a parameter that is too long makes the request's line too long
    return allowed
