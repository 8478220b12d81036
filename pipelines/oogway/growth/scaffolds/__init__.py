"""Scaffolds: tests of whether a model still needs a reference passage that has often helped.

A pass only stores its verdicts. `oogway.reference.known_passages` reads them during a turn.
"""
