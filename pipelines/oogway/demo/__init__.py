"""An invented life, for a newcomer to see a full sky. Never for the owner's own store."""
