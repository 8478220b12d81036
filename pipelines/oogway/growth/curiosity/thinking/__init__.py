"""Gets frozen data and a model, and returns drafts. Nothing here can reach the database."""
