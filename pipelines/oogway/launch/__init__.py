"""The parts that Oogway provides and runs: PostgreSQL, Ollama, models, Open WebUI, the plugin."""
