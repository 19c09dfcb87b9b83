"""What the service knows of a match beyond its rules, as pure functions. Nothing is public."""
