"""Whether Oogway develops, what it wonders about, and what it learns from use."""
