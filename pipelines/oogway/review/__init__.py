"""The gate into memory. Only the owner's decisions pass, and each enters the ledger."""
