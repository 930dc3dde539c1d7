"""The HTTP API. declaration.py explains how a route is written."""
