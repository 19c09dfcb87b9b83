"""The use cases of tournaments: load, decide, append."""
