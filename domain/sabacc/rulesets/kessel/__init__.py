"""Kessel Sabacc: two decks, two cards, no betting, and shift tokens."""
