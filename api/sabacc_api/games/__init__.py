"""Creating, listing and playing games, and their seats."""
