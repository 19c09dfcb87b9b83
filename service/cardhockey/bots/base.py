"""What a bot is."""

import reprlib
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

    def __str__(self) -> str:
        return self.detail


def legal_index(move: object, view: View) -> int:
    """Where a bot's answer stands in `view.legal_moves`. Raises `BotFault` if it is not there."""
    # Identity first: it is the usual case, and far quicker than comparing fields.
    for index, legal in enumerate(view.legal_moves):
        if legal is move:
            return index
    if not isinstance(move, Move):
        example = f"Return a move such as {view.legal_moves[0]!r}"
        raise BotFault("illegal_move", f"choose returned {reprlib.repr(move)}. {example}.")
    if move not in view.legal_moves:
        raise BotFault("illegal_move", f"{move!r:.200} is not in view.legal_moves.")
    return view.legal_moves.index(move)
