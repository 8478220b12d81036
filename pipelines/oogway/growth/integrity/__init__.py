"""Seeded contradictions, and seven checks of what Oogway makes of them."""
