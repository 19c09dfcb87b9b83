"""Ways to pair off a field whose members are numbered from 0."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain, count
from random import Random
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]  # the lower number first
Pairs: TypeAlias = frozenset[Pair]

_DEAREST = 1 << 120  # rustworkx computes in 128 bits
_MOST_STEPS = 1000  # of a search, which takes a millisecond or two for each


class _TooLong(Exception):
    pass


def cheapest(costs: Mapping[Pair, int]) -> Pairs:
    """Of the matchings with the most pairs, the one that costs least."""
    import rustworkx  # it brings NumPy, which most processes never need

    # Fixed noise in the lowest bits leaves one best matching, whatever order the library tries.
    noise = Random(0)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(*pair, _DEAREST - cost - noise.getrandbits(18)) for pair, cost in costs.items()]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return frozenset((min(pair), max(pair)) for pair in matching)


def cheapest_that_lasts(costs: Mapping[Pair, int], fresh: Pairs, size: int, rounds: int) -> Pairs:
    """The cheapest round that leaves the most of `rounds` to be made from `fresh` pairs alone.

    This is a search, for small fields only. Should it run too long, the cheapest round is taken.
    `size` is even.
    """

    @cache
    def lasts(pairs: Pairs, rounds: int) -> bool:
        if not rounds:
            return True
        if next(steps) > _MOST_STEPS:
            raise _TooLong
        if not _has_room(pairs, size, rounds) or 2 * len(cheapest(dict.fromkeys(pairs, 0))) < size:
            return False
        scarce = min(range(size), key=Counter(chain(*pairs)).__getitem__)
        # The order of rounds is free, so this pair is either in the next or in none.
        pair = min(each for each in pairs if scarce in each)
        others = _perfect(pairs, [each for each in range(size) if each not in pair])
        used = any(lasts(pairs - rest - {pair}, rounds - 1) for rest in others)
        return used or lasts(pairs - {pair}, rounds)

    def candidates() -> Iterator[Pairs]:
        if best <= fresh:
            yield best  # nearly always, it will do
        every = _perfect(fresh, list(range(size)))
        yield from sorted(every, key=lambda matching: sum(costs[pair] for pair in matching))

    best, steps = cheapest(costs), count()
    with suppress(_TooLong):
        for ahead in range(min(rounds, size - 1), 1, -1):
            if lasts(fresh, ahead):
                return next(each for each in candidates() if lasts(fresh - each, ahead - 1))
    return best


def _has_room(pairs: Pairs, size: int, rounds: int) -> bool:
    """Whether each group has the pairs that so many rounds would use. Bit i is member i."""
    links = [0] * size
    for one, other in pairs:
        links[one] |= 1 << other
        links[other] |= 1 << one
    within, across = [0], [0]
    for link in links:
        for group in range(len(within)):
            shared, members = (link & group).bit_count(), group.bit_count() + 1
            within.append(within[group] + shared)
            across.append(across[group] + link.bit_count() - 2 * shared)
            # In each round an odd group meets an outsider, and a majority meets itself.
            if across[-1] < rounds * (members % 2) or within[-1] < rounds * (members - size // 2):
                return False
    return True


def _perfect(allowed: Collection[Pair], members: list[int]) -> Iterator[Pairs]:
    """Every way to pair off all these members."""
    if not members:
        yield frozenset()
        return
    first, *rest = members
    for other in rest:
        if (first, other) in allowed:
            for matching in _perfect(allowed, [each for each in rest if each != other]):
                yield matching | {(first, other)}
