"""What the odds and the bots of all rule sets share."""
