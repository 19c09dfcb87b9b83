"""Sets of match numbers, each held as the bits of one integer.

100,000 matches fit in 12 KB, and a union or a difference takes microseconds. Matches are numbered
from 1, and an odd number and the next make a pair: the same two entrants, with sides swapped.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

Numbers: TypeAlias = int


def set_of(numbers: Iterable[int]) -> Numbers:
    listed = list(numbers)
    if not listed:
        return 0
    lowest = min(listed)
    bits = bytearray((max(listed) - lowest) // 8 + 1)
    for number in listed:
        bits[(number - lowest) // 8] |= 1 << (number - lowest) % 8
    return int.from_bytes(bits, "little") << lowest


def span(first: int, count: int) -> Numbers:
    return ((1 << count) - 1) << first


def repeated(numbers: Numbers, step: int, times: int) -> Numbers:
    """These numbers, which lie within `step` of each other, and `times - 1` shifted copies."""
    if times <= 1:
        return numbers if times else 0
    half = repeated(numbers, step, times // 2)
    whole = half | half << step * (times // 2)
    return whole << step | numbers if times % 2 else whole


def first_of(numbers: Numbers) -> int:
    return (numbers & -numbers).bit_length() - 1


def each_of(numbers: Numbers, after: int = 0) -> Iterator[int]:
    """The numbers above `after`, in order."""
    if after >= numbers.bit_length():
        return
    rest, base = numbers >> after + 1, after + 1
    while rest:
        skipped = first_of(rest)
        rest, base = rest >> skipped, base + skipped
        window = rest & span(0, 1024)
        while window:
            yield base + first_of(window)
            window &= window - 1
        rest, base = rest >> 1024, base + 1024


def holds(numbers: Numbers, number: int) -> bool:
    return bool(numbers >> number & 1)


def mate_of(number: int) -> int:
    """The other match of the pair."""
    return number + 1 if number % 2 else number - 1


def pair_of(number: int) -> int:
    """Pairs are numbered from 1 too."""
    return (number + 1) // 2
