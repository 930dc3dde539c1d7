"""The tables that list games and their players."""
