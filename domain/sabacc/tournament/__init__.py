"""A tournament: a second pure `decide` and `evolve`, whose tables are ordinary games."""
