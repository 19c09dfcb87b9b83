"""Uploaded bots and their checks."""
