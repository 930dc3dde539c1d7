"""Checking a record: its chain, signatures, shuffles, rules and chips."""

from sabacc.audit.auditor import Auditor, audit_entries, audit_export
from sabacc.audit.reader import Export, read_export, read_keys, read_player_key, read_receipts
from sabacc.audit.report import Report
from sabacc.audit.strict_json import NotJson, Unreadable

__all__ = [
    "Auditor",
    "Export",
    "NotJson",
    "Report",
    "Unreadable",
    "audit_entries",
    "audit_export",
    "read_export",
    "read_keys",
    "read_player_key",
    "read_receipts",
]
