"""The odds and the bots of Coruscant Shift."""
