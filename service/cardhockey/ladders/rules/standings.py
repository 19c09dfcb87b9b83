"""The standings: a worker's ratings, put beside the versions that are current now."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

from cardhockey.ids import Entrant
from cardhockey.ladders.rules.events import Bot
from cardhockey.ladders.rules.state import Ladder, Version


class Placing(NamedTuple):
    """A rating in Elo above the anchor, with its 95% interval."""

    rating: float
    low: float
    high: float
    clear_of: Bot | None = None  # the next one down, if the two can be told apart
    margin: float | None = None  # each way, without the doubt that moves everyone together


class Standing(NamedTuple):
    rank: int
    member_rank: int | None  # among the members alone, and None for a house bot
    entrant: Entrant
    bot: Bot
    version: Version | None  # None for a house bot
    placing: Placing | None  # None until it has been rated
    level_with_next: bool


def standings(ladder: Ladder, placings: Mapping[Bot, Placing]) -> list[Standing]:
    """Best first, and then those with no rating yet. Equal ratings share a rank."""
    field: dict[Bot, tuple[Entrant, Version | None]] = {
        bot: (bot, None) for bot in ladder.terms.references
    }
    field |= {version.bot: (who, version) for who, version in ladder.current.items()}
    ranked = sorted(field.keys() & placings, key=lambda bot: (-placings[bot].rating, bot))
    ranked += sorted(field.keys() - placings)  # not in the roster's order, which tells who is who

    def ranks_among(bots: list[Bot]) -> dict[Bot, int]:
        first: dict[float | None, int] = {}
        ratings = (placings[bot].rating if bot in placings else None for bot in bots)
        ranks = (first.setdefault(rating, place) for place, rating in enumerate(ratings, 1))
        return dict(zip(bots, ranks, strict=True))

    ranks, of_members = ranks_among(ranked), ranks_among([bot for bot in ranked if field[bot][1]])
    rows = []
    for bot, below in zip_longest(ranked, ranked[1:]):
        (entrant, version), placing = field[bot], placings.get(bot)
        level = below is not None and (placing is None or placing.clear_of != below)
        rows.append(
            Standing(ranks[bot], of_members.get(bot), entrant, bot, version, placing, level)
        )
    return rows
