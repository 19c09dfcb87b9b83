"""Telling luck from skill. Only `parts` and `sentence` can be imported without loading numba."""
