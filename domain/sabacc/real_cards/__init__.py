"""Keeping a game that people play with real cards, from their reports (REA-1 to REA-6)."""
