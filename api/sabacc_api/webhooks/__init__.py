"""Calling a webhook: where it may be, how a message is signed, and the request itself."""
