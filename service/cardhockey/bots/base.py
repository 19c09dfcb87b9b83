"""What a bot is."""

from abc import ABC, abstractmethod
from random import Random

from cardhockey.engine import Move, View
from cardhockey.engine.commands import Substitution


class Bot(ABC):
    """Chooses moves for one seat of one match."""

    @abstractmethod
    def choose(self, view: View, rng: Random) -> Move:
        """Return one of `view.legal_moves`. Draw from `rng`, and the match can be reproduced."""


class BotFault(Exception):
    """A bot gave no usable move, so one is made for it."""

    def __init__(self, reason: Substitution, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail  # for the bot's owner only: it may name the seat's cards
