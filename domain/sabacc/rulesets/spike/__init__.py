"""Corellian Spike: 62 cards, and a target of 0."""
