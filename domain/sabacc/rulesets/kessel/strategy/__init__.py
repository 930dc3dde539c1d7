"""The odds and the bots of Kessel Sabacc."""
