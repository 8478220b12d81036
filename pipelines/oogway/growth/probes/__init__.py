"""Probes: frozen questions about the owner's past, whose answers measure growth over the months.

`sets` drafts and freezes them, `runs` asks them in four conditions, and `scores` grades each.
"""
