"""Matches as flat tables, and the files that those are saved in."""
