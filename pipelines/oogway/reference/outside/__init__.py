"""Searching a table of chunks in another database, without any way to change it."""
