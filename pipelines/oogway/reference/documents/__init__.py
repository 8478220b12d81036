"""Reading each kind of document as chunks, each with its place."""
