"""Oogway's words as types, and the rules about text that every other package shares."""
