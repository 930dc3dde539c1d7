"""Coruscant Shift: the Corellian Spike deck, and a target that the dice set."""
