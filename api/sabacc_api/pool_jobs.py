"""The pool's jobs that take more than one call to the domain. Each reads a stream of its input."""

import io
from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec, TypeVar

from sabacc.audit import Report, audit_export, read_export
from sabacc.audit.strict_json import SizeLimit
from sabacc.model.state import State
from sabacc.model.types import replace
from sabacc.play.command import Play
from sabacc.record.entries import Entry, PublicKey
from sabacc.study.hand_record import HandRecord
from sabacc.study.what_if import Branch, Finish, WhatIf
from sabacc.tournament.audit import TournamentReport, audit_tournament
from sabacc.tournament.export import read_records
from sabacc.views import legal_actions
from sabacc_api.problems import Problem

P = ParamSpec("P")
T = TypeVar("T")

UPLOADED_EVENT = SizeLimit(3_000_000, 450_000)  # the longest script, and all else on a table


def audit_upload(chunks: Iterable[bytes], trusted: list[PublicKey], players: list[str]) -> Report:
    export = read_export(_joined(chunks), UPLOADED_EVENT)
    # The server knows all its keys, so it trusts none that the upload brings along.
    return audit_export(replace(export, keys=()), trusted, player_keys=players)


def _joined(chunks: Iterable[bytes]) -> bytes:
    whole = io.BytesIO()  # `join` would hold every chunk beside the whole
    whole.writelines(chunks)
    return whole.getvalue()


def audit_tournament_export(chunks: Iterable[bytes], trusted: list[PublicKey]) -> TournamentReport:
    """It holds one table's record at a time."""
    return audit_tournament(read_records(io.BufferedReader(_ChunkReader(chunks))), trusted)


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._chunk = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._chunk.readinto(buffer):
            return size
        self._chunk = io.BytesIO(next(self._chunks, b""))
        return self._chunk.readinto(buffer)


def study_hand(
    entries: Iterable[Entry],
    study: Callable[Concatenate[HandRecord, P], T],
    *arguments: P.args,
    **keywords: P.kwargs,
) -> T:
    return study(HandRecord(list(entries)), *arguments, **keywords)


def seqs_of_plays(record: HandRecord) -> list[range]:
    return [play.seqs for play in record.plays()]


def play_differently(
    record: HandRecord, at: int, plays: list[Play], finish: Finish | None
) -> tuple[WhatIf, State]:
    branch = Branch(record, at)
    for index, play in enumerate(plays):
        if refusal := branch.play(play):
            turn = branch.state.turn
            legal = None if turn is None else legal_actions(branch.state, turn)
            raise Problem.of(replace(refusal, field=f"plays.{index}"), legal)
    if finish:
        branch.finish(finish)
    return branch.outcome(), branch.state
