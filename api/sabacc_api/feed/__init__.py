"""The one outbox: each host's numbered feed, its readers and its followers."""
