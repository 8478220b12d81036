"""Autobiographical memory for a local model in Open WebUI.

The public surface is the command line and the HTTP routes. Every module in here is internal.
"""

import os

# While NumPy's threads are at work, starting a server as another user hangs for good. They also
# spin after each product, and take the cores from the model.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__all__ = ["__version__"]
__version__ = "0.1.0"
