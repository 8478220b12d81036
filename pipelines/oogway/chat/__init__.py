"""One turn from start to end, and the commands that an owner can type."""
