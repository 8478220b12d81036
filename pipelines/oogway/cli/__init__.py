"""The `oogway` command line."""
