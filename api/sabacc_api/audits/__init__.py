"""Audits and exports."""
