"""Readers of what other programs write. None of them touches the database."""
