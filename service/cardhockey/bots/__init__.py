"""Bots: a seat's view in, a move out. The names in `__all__` are public."""

from cardhockey.bots.base import Bot

__all__ = ["Bot"]
