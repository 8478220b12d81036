"""The reasoning of curiosity: frozen data and a model in, drafts out. It cannot reach the store."""
