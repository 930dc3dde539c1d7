"""The parts of play that all rule sets share: turns, betting, dealing and pots."""
