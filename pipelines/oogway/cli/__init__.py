"""The oogway command."""
