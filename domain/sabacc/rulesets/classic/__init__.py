"""Classic Sabacc: 76 cards, and a target of 23."""
