"""The production server: gunicorn and its workers."""
