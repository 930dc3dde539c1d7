"""What all routes share. declaration.py explains how a route is written."""
