"""Rebuilds each hand's deck and dice from its seed, by docs/record-format.md alone.

Usage: python rebuild_deck.py EXPORT. It checks the hash chain and the commitments too, but not
the signatures or the rules: `sabacc verify` does all five.
"""

import hmac
import json
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path

SUITS = ["coins", "flasks", "sabres", "staves"]
SUITLESS = "idiot queen endurance balance demise moderation evil-one star"
TRUMPS = (
    "idiot chance queen empress emperor hierophant lovers chariot endurance hermit wheel balance"
    " hazard demise moderation evil-one damaged-starship star satellite sun judgement universe"
)


def starting_order(ruleset, pile):
    if ruleset == "kessel":
        faces = [face for face in [1, 2, 3, 4, 5, 6, "imposter"] for _ in range(3)] + ["sylop"]
        return [f"{pile.removesuffix('_draw')}:{face}" for face in faces]
    if ruleset in ("corellian-spike", "black-spire", "coruscant-shift"):
        values = [*range(1, 11), *range(-1, -11, -1)]
        return [f"{s}:{v}" for s in ("circle", "square", "triangle") for v in values] + [
            "sylop"
        ] * 2
    if ruleset == "centran":
        return [f"{suit}:{rank}" for suit in SUITS for rank in range(2, 16)] + TRUMPS.split()
    suitless = [card for card in SUITLESS.split() for _ in range(2)]
    return [f"{suit}:{rank}" for suit in SUITS for rank in range(1, 16)] + suitless


def canonical(value):
    def ordered(pairs):
        return dict(sorted(pairs, key=lambda pair: pair[0].encode("utf-16-be")))

    value = json.loads(json.dumps(value), object_pairs_hook=ordered)
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def stream(key, label):
    for block in count():
        yield from hmac.digest(key, f"{label}/{block}".encode(), "sha256")


def below(source, bound):
    return next(byte for byte in source if byte < 256 - 256 % bound) % bound


def shuffled(cards, source):
    cards = list(cards)
    for i in range(len(cards) - 1, 0, -1):
        j = below(source, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def require(holds, event, what):
    if not holds:
        sys.exit(f"Event {event['seq']}: wrong {what}.")


def without(part, *names):
    return {name: value for name, value in part.items() if name not in names}


def check_chain(events):
    for before, event in zip([None, *events], events, strict=False):
        require(not before or event["prev"] == before["hash"], event, "prev")
        covered = without(event, "hash", "signature")
        covered["secrets"] = [without(secret, "salt", "value") for secret in event["secrets"]]
        require(sha256(canonical(covered)).hexdigest() == event["hash"], event, "hash")
        for secret in (secret for secret in event["secrets"] if "value" in secret):
            opened = bytes.fromhex(secret["salt"]) + canonical(secret["value"])
            require(sha256(opened).hexdigest() == secret["commit"], event, "commitment")


def check_chance(events):
    promised = key = None
    for event in events:
        kind, data = event["type"], event["data"]
        values = [secret.get("value") for secret in event["secrets"]]
        if kind in ("game_created", "seed_replaced"):
            promised = values[0]
        elif kind == "hand_started":
            settings, key, shuffles, dice = data["table"]["settings"], None, count(), count()
            if promised and not settings.get("scripted"):
                require(values[0] == promised, event, "seed")
                seed = bytes.fromhex(promised["seed"])
                key = hmac.digest(seed, canonical(data["entropy"]), "sha256")
            else:
                print(f"Hand {event['hand']}: skipped, as it is scripted or its seed is not here.")
            promised = values[1]
        elif key and kind == "pile_shuffled" and "source" not in data and data["pile"] != "pool":
            order = starting_order(settings["ruleset"], data["pile"])
            deck = shuffled(order, stream(key, f"cards/{next(shuffles)}"))
            require(deck == values[0]["cards"], event, "deck")
            print(f"Hand {event['hand']}, {data['pile']} pile: {' '.join(deck)}")
        elif key and kind == "dice_rolled":
            rolled = [1 + below(stream(key, f"dice/{next(dice)}"), 6) for _ in data["dice"]]
            require(rolled == data["dice"], event, "dice")
            print(f"Hand {event['hand']}, dice: {' '.join(map(str, rolled))}")


if __name__ == "__main__":
    recorded = json.loads(Path(sys.argv[1]).read_bytes())["events"]
    check_chain(recorded)
    check_chance(recorded)
