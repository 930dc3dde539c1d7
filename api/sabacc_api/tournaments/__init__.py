"""Tournaments: their logs, and the steps that run them through their tables."""
