"""Oogway's self-measurement and night work: probes, curiosity, scaffolds, integrity, the report.

Each feature holds its own types, SQL and erasure. A chat turn calls none of them.
"""
