"""Curiosity: a nightly search for connections in what the owner has said, and for untidy memories.

`shortlist` picks candidates, `thinking` examines each, and `passes` records the results. It only
ever proposes.
"""
