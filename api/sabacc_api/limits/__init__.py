"""The limits that keep one caller from using up a worker."""
