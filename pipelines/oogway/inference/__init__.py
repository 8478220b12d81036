"""Ollama: embeddings and facts about models."""
