"""What `import sabacc` offers: games, keys and calculators with no server."""
