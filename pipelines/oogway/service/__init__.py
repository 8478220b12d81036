"""The HTTP routes and the background worker."""
