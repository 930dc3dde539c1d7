"""Rankings written as data, which classic Sabacc and Corellian Spike share (HOU-12 to HOU-15)."""
