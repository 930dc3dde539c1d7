"""The rules of Sabacc, as pure functions: no I/O, clock or random source."""
