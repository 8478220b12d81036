"""Frozen probes: writing them, asking them in four conditions, and scoring the answers."""
