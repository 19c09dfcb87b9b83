"""Ways to pair off a field whose members are numbered from 0."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import chain
from random import Random
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]  # the lower number first
Pairs: TypeAlias = frozenset[Pair]

_DEAREST = 1 << 120  # rustworkx computes in 128 bits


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

    This is a search, for small fields only. `size` is even.
    """

    @cache
    def lasts(pairs: Pairs, rounds: int) -> bool:
        if not rounds:
            return True
        options = Counter(chain(*pairs))
        scarce = min(range(size), key=options.__getitem__)
        if options[scarce] < rounds or 2 * len(cheapest(dict.fromkeys(pairs, 0))) < size:
            return False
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

    best = cheapest(costs)
    ahead = next((n for n in range(min(rounds, size - 1), 1, -1) if lasts(fresh, n)), None)
    if ahead is None:
        return best
    return next(each for each in candidates() if lasts(fresh - each, ahead - 1))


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
