"""The observatory: a read-only map of the memory, on which each turn or memory is a star.

Recall and curiosity may not import it, so no projected coordinate can reach them.
"""
