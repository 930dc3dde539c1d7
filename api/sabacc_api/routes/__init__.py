"""The HTTP routes. Each parses its request, calls the service, and answers."""
