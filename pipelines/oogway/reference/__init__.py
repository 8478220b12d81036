"""Reference: the owner's documents and attached libraries, which are kept apart from memory."""
