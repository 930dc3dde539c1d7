"""Waiting for a game's events, in a long poll or a stream."""
