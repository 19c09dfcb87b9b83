"""Immutable sets of match numbers, and an immutable list, that stay cheap at 100,000 matches."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

from cardhockey.contests.rules.numbers import NONE, Numbers


def union(sets: Iterable[Numbers]) -> Numbers:
    return NONE.union(*sets)


def pairs_among(numbers: range, first: int, every: int) -> tuple[range, range]:
    """One pair in `every`, from the `first` (counted from 0): its odd numbers, and its even."""
    return numbers[2 * first :: 2 * every], numbers[2 * first + 1 :: 2 * every]


T = TypeVar("T")

_CHUNK = 256


@dataclass(frozen=True, slots=True)
class Vector(Generic[T]):
    """A changed copy shares every chunk that did not change."""

    _chunks: tuple[tuple[T, ...], ...] = ()

    def __len__(self) -> int:
        return (len(self._chunks) - 1) * _CHUNK + len(self._chunks[-1]) if self._chunks else 0

    def __getitem__(self, index: int) -> T:
        return self._chunks[index // _CHUNK][index % _CHUNK]

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self._chunks)

    def extended(self, items: Iterable[T]) -> "Vector[T]":
        tail = (*chain.from_iterable(self._chunks[-1:]), *items)
        added = (tail[start : start + _CHUNK] for start in range(0, len(tail), _CHUNK))
        return Vector((*self._chunks[:-1], *added))

    def updated(self, changes: Mapping[int, T]) -> "Vector[T]":
        edited = {chunk: list(self._chunks[chunk]) for chunk in {at // _CHUNK for at in changes}}
        for index, item in changes.items():
            edited[index // _CHUNK][index % _CHUNK] = item
        chunks = list(self._chunks)
        for chunk, items in edited.items():
            chunks[chunk] = tuple(items)
        return Vector(tuple(chunks))
