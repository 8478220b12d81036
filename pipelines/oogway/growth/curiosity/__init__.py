"""Curiosity: a nightly search for connections in what the owner has said, and for untidy memories.

`sample` reads statements, `shortlist` picks candidates among them, `thinking` examines each, and
`passes` records the results. It only ever proposes.
"""
