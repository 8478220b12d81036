"""Migrations and queries. Functions take a connection; the caller owns the transaction."""
