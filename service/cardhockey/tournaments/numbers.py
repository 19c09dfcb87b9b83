"""Match numbers, and sets of them.

Matches are numbered from 1. An odd number and the next make a pair: the same two entrants, with
sides swapped. A set is a compressed bitmap, so one of 100,000 matches is cheap to copy and combine.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from pyroaring import FrozenBitMap

Numbers: TypeAlias = FrozenBitMap

NONE = Numbers()


def union(sets: Iterable[Numbers]) -> Numbers:
    return NONE.union(*sets)


def pairs_among(numbers: range, first: int, every: int) -> tuple[range, range]:
    """One pair in `every`, from the `first` (counted from 0): its odd numbers, and its even."""
    return numbers[2 * first :: 2 * every], numbers[2 * first + 1 :: 2 * every]


def above(numbers: Numbers, after: int) -> Iterator[int]:
    return numbers.iter_equal_or_larger(after + 1)


def mate_of(number: int) -> int:
    """The other match of the pair."""
    return number + 1 if number % 2 else number - 1


def pair_of(number: int) -> int:
    """Pairs are numbered from 1 too."""
    return (number + 1) // 2
