"""An audit's report, and other text from a record, made safe for a terminal."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Final

import msgspec

from sabacc.audit import Report
from sabacc.events.narrator import counted, listed
from sabacc.tournament.audit import TournamentReport

HANDS_LISTED: Final = 10

# Controls, line breaks, and the marks that change the direction of text.
_UNPRINTABLE: Final = frozenset(("Cc", "Cs", "Zl", "Zp"))
_REORDERING: Final = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def report_lines(report: Report | TournamentReport) -> Iterator[str]:
    """The lines of an audit's report, for a terminal."""
    if isinstance(report, TournamentReport):
        counts = report.counts
        size = f"{counted(counts.tables, 'table')} and {counted(counts.hands, 'hand')}"
        subject = f"tournament {report.tournament or 'unknown'}, {size}"
        details = [iter(report.account), _tournament_cautions(report)]
    else:
        scope = "game" if report.hand is None else f"hand {report.hand} of game"
        events = f"events {report.first_seq} to {report.last_seq}"
        subject = f"{scope} {report.game or 'unknown'}, {events}"
        details = [_hands(report), _seats(report), _cautions(report)]
    yield printable(f"{report.verdict.replace('_', ' ').upper()}: {subject}")
    for check, result in msgspec.structs.asdict(report.checks).items():
        yield f"  {check:<12}{result.replace('_', ' ')}"
    for paragraph in (_findings(report), _reasons(report), *details):
        if lines := [printable(line) for line in paragraph]:
            yield from ("", *lines)


def printable(text: str) -> str:
    """Text from a file, with anything that could steer a terminal written as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if char in _REORDERING or unicodedata.category(char) in _UNPRINTABLE
        else char
        for char in text
    )


def _findings(report: Report | TournamentReport) -> Iterator[str]:
    for finding in report.findings:
        yield f"Failed ({finding.check}). {finding.message}"


def _reasons(report: Report | TournamentReport) -> Iterator[str]:
    for message, reasons in groupby(report.reasons, lambda reason: reason.message):
        yield f"Not checked ({listed(reason.check for reason in reasons)}). {message}"


def _hands(report: Report) -> Iterator[str]:
    if report.verdict == "failed":
        return
    if report.counts.hands > HANDS_LISTED:
        yield f"The last {HANDS_LISTED} of {report.counts.hands:,} hands:"
    for hand in report.hands[-HANDS_LISTED:]:
        yield f"Hand {hand.hand}: {hand.explanation}"
        for seat in hand.seats:
            chips = f"paid {seat.paid:,}, received {seat.received:,} ({seat.net:+,})"
            yield f"  {seat.name} {chips}, and has {seat.stack:,}."


def _seats(report: Report) -> Iterator[str]:
    """Who made the plays, in a game where anyone has a key."""
    if not any(seat.public_key for seat in report.seats):
        return
    for seat in report.seats:
        key = f"the key {seat.public_key}" if seat.public_key else "no key"
        yield f"{seat.name} (seat {seat.seat}, {seat.player}) has {key}."
        if seat.set_on in ("given", "reclaimed"):
            yield f"  It was set on a {seat.set_on} seat, so by its player or by the host."
        counts = f"{seat.signed:,} signed, {seat.unsigned:,} unsigned"
        yield f"  Actions: {counts}, and {seat.by_server:,} played by the server."
    yield "Unsigned actions, time-outs and other turns that the server played are its word alone."


def _cautions(report: Report) -> Iterator[str]:
    counts = report.counts
    if counts.entropy > HANDS_LISTED:
        yield f"Seats added entropy to {counts.entropy:,} deals. The last {HANDS_LISTED}:"
    for stirring in report.entropy[-HANDS_LISTED:]:
        seats = ", then ".join(f"seat {seat}" for seat in stirring.seats)
        yield f"Entropy for hand {stirring.hand} came from {seats}."
    if counts.replaced_seeds:
        hands = listed(str(seed.hand) for seed in report.replaced_seeds)
        yield f"The operator replaced {counted(counts.replaced_seeds, 'seed')}: hand {hands}."
    for seat in report.reclaimed_seats:
        yield f"The seat of {seat.name} was reclaimed, so the host may hold its token."
    if report.compromised:
        keys = listed(report.compromised)
        yield f"The key {keys} is compromised, so others may have signed with it."
    if report.withdrawn_hands:
        yield f"The host withdrew the report of hand {listed(map(str, report.withdrawn_hands))}."
    if counts.voided_hands:
        hands = listed(map(str, report.voided_hands))
        yield f"The record has {counted(counts.voided_hands, 'void hand')}: hand {hands}."


def _tournament_cautions(report: TournamentReport) -> Iterator[str]:
    counts = report.counts
    if counts.replaced_seeds:
        yield f"The operator replaced {counted(counts.replaced_seeds, 'seed')} of a draw or a hand."
    if counts.voided_hands:
        yield f"Its tables have {counted(counts.voided_hands, 'void hand')}."
