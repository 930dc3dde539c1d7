"""The turns that the server takes: time-outs and bots."""
