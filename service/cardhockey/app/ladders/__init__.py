"""Ladders: organising one, entering it, and the workers' part."""
