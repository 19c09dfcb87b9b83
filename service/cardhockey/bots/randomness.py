"""The random numbers of one move."""

from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from cardhockey.engine import Match, Seat

if TYPE_CHECKING:
    from _typeshed import SupportsLenAndGetItem

T = TypeVar("T")


def rng_for(match: Match, seat: Seat) -> Random:
    """A seat's randomness for its next move.

    It is a digest that takes in the secret seed, so a match can be reproduced afterwards, yet
    nobody can test guesses at a hand against the bot's choices.
    """
    return SeededRandom(seed_for(match, seat))


def seed_for(match: Match, seat: Seat) -> int:
    moment = f"{seat}:{match.cards_played}:{match.setup.seed}"
    return int.from_bytes(blake2b(moment.encode()).digest()[:32])


class SeededRandom(Random):
    """Draws that follow from `origin`, so that a bot in another process can make the same ones.

    Seeding the generator costs more than a simple bot's whole move, and most moves need one
    `choice` at most. So a first `choice` is read off the origin, and seeding waits for other draws.
    """

    gauss_next = None
    _chosen = _seeded = False

    def __init__(self, origin: int = 0) -> None:
        self.origin = origin

    def choice(self, seq: "SupportsLenAndGetItem[T]") -> T:
        if self._chosen or self._seeded or not len(seq):
            return super().choice(seq)
        self._chosen = True
        return seq[self.origin % len(seq)]

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._seeded = True
        super().seed(a, version)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._seeded = True
        super().setstate(state)

    def getstate(self) -> tuple[Any, ...]:
        return self._generator().getstate()

    def __reduce__(self) -> tuple[Any, ...]:
        # Asking for the state would seed the generator, and so change a first `choice`.
        state = self.getstate() if self._chosen or self._seeded else None
        return type(self), (self.origin,), state

    # Properties, so that a bot that draws a great deal calls the generator's own methods.
    @cached_property
    def random(self) -> Callable[[], float]:
        return self._generator().random

    @cached_property
    def getrandbits(self) -> Callable[[int], int]:
        return self._generator().getrandbits

    def _generator(self) -> Random:
        if not self._seeded:
            self.seed(self.origin)
        return super()  # type: ignore[return-value]
