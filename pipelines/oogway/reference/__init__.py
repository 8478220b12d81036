"""The outside library: adding documents and searching them, apart from memory."""
