"""Contests with a schedule and an end."""
