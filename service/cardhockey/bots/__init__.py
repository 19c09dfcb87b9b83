"""Bots: a seat's view in, a move out. The names in `__all__` are public."""

from cardhockey.bots.base import Bot
from cardhockey.bots.model import Model
from cardhockey.bots.simple import CounterBot, GreedyBot, RandomBot

__all__ = ["Bot", "CounterBot", "GreedyBot", "Model", "RandomBot"]
