"""What a model may do with memory: search, read, reflect and propose, but never promote."""
