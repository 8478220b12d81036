"""Distilling: reading turns for statements that might deserve to be memories.

It only ever proposes.
"""
