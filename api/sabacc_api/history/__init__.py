"""Reading a game: its views, events, hands and prose."""
