"""Ollama: embeddings, structured generation, and facts about models."""
