"""Standing rankings of uploaded bots, each of which ends with a final."""
