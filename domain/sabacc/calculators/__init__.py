"""Answers about hands that belong to no game: who wins, who is paid, and the odds."""
