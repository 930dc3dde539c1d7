"""Checking a record: its chain, signatures, shuffles, rules and chips."""

from domain.audit.auditor import Auditor, audit_entries, audit_export
from domain.audit.reader import Export, read_export, read_keys, read_receipt
from domain.audit.report import Report
from domain.audit.strict_json import NotJson, Unreadable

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
    "read_receipt",
]
