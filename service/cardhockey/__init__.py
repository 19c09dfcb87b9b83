"""A replayable, event-sourced game service for two four-player partnership card games."""

__version__ = "0.1.0"
