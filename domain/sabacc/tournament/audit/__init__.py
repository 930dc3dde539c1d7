"""Checking a tournament: every table, and the draws, stacks, cuts, places and points."""

from sabacc.tournament.audit.auditor import audit_tournament
from sabacc.tournament.audit.report import TournamentReport

__all__ = ["TournamentReport", "audit_tournament"]
