"""The models behind Oogway. Ollama's wire format ends here.

Other packages embed with `embedder.Embedder`, generate with `generation.Generator`, and learn
about models through the types in `model_facts`.
"""
