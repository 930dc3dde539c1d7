"""A host's people across its games: the leaderboard, and each one's hands."""
