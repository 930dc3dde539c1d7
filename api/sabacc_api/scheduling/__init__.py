"""Sharing a worker among hosts: quotas, turns at long work, and background loops."""
