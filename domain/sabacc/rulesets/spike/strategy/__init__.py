"""The odds and the bots of Corellian Spike."""
