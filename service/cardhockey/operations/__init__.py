"""What the operator does, and the upkeep that spans every subject."""
