"""Uploaded bots. Pure."""
