"""The use cases: load, decide, append. Each is a function that takes the `Service` first."""
