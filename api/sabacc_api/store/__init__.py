"""PostgreSQL: the event log, what is derived from it, and the keys. All SQL is here."""
