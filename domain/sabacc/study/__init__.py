"""Looking back at one hand. Its entries come redacted, so nothing here can show more than they."""
