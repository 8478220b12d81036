"""Autobiographical memory for a local model in Open WebUI.

The public surface is the command line and the HTTP routes. Every module in here is internal.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
