"""Backups, and checking or reseeding a whole database."""
