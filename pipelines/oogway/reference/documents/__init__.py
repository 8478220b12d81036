"""The owner's documents: a reader for each kind of file, and their ingestion as chunks."""
