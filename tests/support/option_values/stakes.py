"""Random values for the options on chips and on the whole game."""

VALUES = {}
