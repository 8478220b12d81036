"""Attached libraries: tables of chunks in other databases, searched read-only where they are."""
