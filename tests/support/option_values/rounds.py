"""Random values for the options that shape a hand and a turn."""

VALUES = {}
