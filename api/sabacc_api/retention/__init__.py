"""Deleting games and hosts, and pruning old games to files."""
