"""The schema and its queries. Functions take a connection; the caller owns the transaction."""
