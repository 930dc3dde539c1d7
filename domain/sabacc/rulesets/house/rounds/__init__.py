"""What classic Sabacc and Corellian Spike share: rounds of steps, and plays at a price."""
