"""Identity, recalled items and reference passages become messages and citations."""
