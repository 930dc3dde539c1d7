"""The service around the engine: HTTP, storage and the command line."""
