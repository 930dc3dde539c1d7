"""The record format: events as they are stored, signed and shown."""
