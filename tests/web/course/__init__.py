"""Uploaded bots, ladders and organising, on a service that has the sandbox."""
