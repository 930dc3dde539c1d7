"""A real PostgreSQL, private to a data folder, that runs for as long as someone uses it."""

from sabacc_api.embedded.binaries import find_binaries
from sabacc_api.embedded.cluster import Cluster, postgres_command, postgres_environment
from sabacc_api.embedded.database import embedded_database
from sabacc_api.embedded.errors import EmbeddedError

__all__ = [
    "Cluster",
    "EmbeddedError",
    "embedded_database",
    "find_binaries",
    "postgres_command",
    "postgres_environment",
]
