"""The odds and the bots of classic Sabacc."""
