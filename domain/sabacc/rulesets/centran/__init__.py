"""Centran Sabacc, a reconstruction: the Standard rules with a deck of 78 cards."""
