"""Provides and runs the parts: PostgreSQL, Ollama, models, Open WebUI and the plugin."""
