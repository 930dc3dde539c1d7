"""What can be asked of a game. Plays belong to the phases that decide them."""
