"""Telling luck from skill. Only `parts` can be imported without loading numba."""
