"""The demo: an invented life that shows a newcomer a full sky, in a store of its own."""
