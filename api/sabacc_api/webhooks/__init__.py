"""Sending a host's feed to its own servers."""
