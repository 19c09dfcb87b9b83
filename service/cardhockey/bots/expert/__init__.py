"""The search bot. Importing its modules loads numba and compiles, so do it only when needed."""
