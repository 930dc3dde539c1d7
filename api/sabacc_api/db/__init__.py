"""PostgreSQL: connections, the tables, and migrations."""
