"""The commands that are not plays. Each play is defined beside the phase that decides it."""
