"""Arithmetic on vectors and maps. It knows nothing of the database."""
