"""Players, their settings and tokens, and their feeds."""
