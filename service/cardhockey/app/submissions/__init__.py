"""Uploaded bots: keeping them, checking them, seating them, and their logs."""
