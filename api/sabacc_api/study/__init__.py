"""Looking back at a hand: shares, reviews and what-ifs."""
