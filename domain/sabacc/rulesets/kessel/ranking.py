"""Which hand is best (KES-6 to KES-10), with the tokens that change ranks (KES-26 to KES-29)."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from sabacc.model.options import Options
from sabacc.model.ranking import Rank, best_of, deciding_rule
from sabacc.model.types import replace
from sabacc.play.wording import Judged
from sabacc.rulesets.kessel.deck import IMPOSTER, SYLOP, VALUES, Face
from sabacc.rulesets.kessel.progress import InForce

FRAUD_VALUE: Final = 6


class Pair(NamedTuple):
    """A hand's two faces. With an IMPOSTER, it has a rank only under Major Fraud."""

    sand: Face
    blood: Face

    def with_face(self, slot: int, face: Face) -> "Pair":
        return Pair(self.sand, face) if slot else Pair(face, self.blood)


def rank_pair(pair: Pair, in_force: InForce) -> Rank:
    sand, blood = _values(pair, in_force)
    total, difference = sand + blood, abs(sand - blood)
    pure, sabacc = total == 0, difference == 0
    cooked = sabacc and "cook-the-books" in in_force.tokens
    prime = sabacc and sand == in_force.prime
    last_rule = "KES-28" if cooked else "KES-8" if sabacc else "KES-9"
    return Rank(
        "pure_sabacc" if pure else "sabacc" if sabacc else "no_sabacc",
        total,
        (pure, prime, sabacc, -difference, total if cooked else -total),
        ("KES-7", "KES-29", "KES-8", "KES-9", last_rule),
        details={"difference": difference, "values": [sand, blood]},
    )


def rank_pairs(pairs: Sequence[Pair], in_force: InForce) -> list[Rank]:
    """Ranks the hands together. If a token changed who wins, every rank cites its rule."""
    ranks = [rank_pair(pair, in_force) for pair in pairs]
    winners = best_of(dict(enumerate(ranks)))
    if len(ranks) == 1:
        rule = {"pure_sabacc": "KES-7", "sabacc": "KES-8", "no_sabacc": "KES-9"}[ranks[0].name]
    else:
        rule = deciding_rule(dict(enumerate(ranks)))
    for token_rule, other_pairs, other_force in _without_each_token(pairs, in_force):
        if best_of({n: rank_pair(p, other_force) for n, p in enumerate(other_pairs)}) != winners:
            rule = token_rule
            break
    return [replace(rank, rules=(rule,) * len(rank.key)) for rank in ranks]


def tax_on(rank: Rank) -> int:
    """What this hand pays if it loses (KES-11)."""
    return int(rank.details["difference"]) or 1


def describe(name: str, total: int, difference: int | None = None) -> str:
    if name == "pure_sabacc":
        return "Pure Sabacc"
    if name == "sabacc":
        return f"a Sabacc of {total // 2}s"
    if difference is None:
        return "no Sabacc"
    low = (total - difference) // 2
    return f"a difference of {difference} ({low} and {low + difference})"


def find_reason(
    rule: str, winner: Judged, rivals: Sequence[Judged], options: Options
) -> str | None:
    difference = winner.details.get("difference")
    if rule == "KES-9" and any(rival.details.get("difference") == difference for rival in rivals):
        return "the smaller sum wins"
    return {
        "KES-26": "Markdown makes a single sylop count as 0",
        "KES-27": f"Major Fraud makes every imposter count as {FRAUD_VALUE}",
        "KES-28": "Cook the Books makes the higher Sabacc win",
        "KES-29": f"Prime Sabacc makes {winner.total // 2}s the prime pair",
    }.get(rule)


def _values(pair: Pair, in_force: InForce) -> tuple[int, int]:
    sand, blood = (0 if f == SYLOP else FRAUD_VALUE if f == IMPOSTER else int(f) for f in pair)
    if "markdown" in in_force.tokens:
        return sand, blood
    return sand or blood, blood or sand


def _without_each_token(
    pairs: Sequence[Pair], in_force: InForce
) -> Iterator[tuple[str, Sequence[Pair], InForce]]:
    """The hands as they could have been without Markdown or Major Fraud, with that token's rule."""
    if "markdown" in in_force.tokens:
        others = tuple(token for token in in_force.tokens if token != "markdown")
        yield "KES-26", pairs, replace(in_force, tokens=others)
    for index, pair in enumerate(pairs):
        for slot in range(2):
            for value in VALUES if pair[slot] == IMPOSTER else ():
                rolled = pair.with_face(slot, value)
                yield "KES-27", [*pairs[:index], rolled, *pairs[index + 1 :]], in_force
