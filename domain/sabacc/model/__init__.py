"""The values that a game is made of: cards, chance, options, the table and its state."""
