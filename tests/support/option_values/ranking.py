"""Random values for the options that rank hands and break ties."""

VALUES = {}
