"""Which entrants play alike. On common deals, the same choices give the same matches."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import reduce
from hashlib import blake2b
from typing import NamedTuple

from cardhockey.bots.house import HOUSE_BOTS, QUICK_BOTS
from cardhockey.bots.randomness import rng_for
from cardhockey.bots.turns import CardTurn, turns_of
from cardhockey.engine import Event, Team, team_of
from cardhockey.engine.events import MoveMade
from cardhockey.engine.seats import TEAMS
from cardhockey.ids import Entrant, is_player
from cardhockey.tournaments.rules.events import Style
from cardhockey.tournaments.rules.state import Tournament


class Alike(NamedTuple):
    """Entrants that made the same moves throughout, and the house bots that would have."""

    entrants: list[Entrant]
    house_bots: tuple[Entrant, ...]


def styles_in(events: Sequence[Event], members: Collection[Team]) -> tuple[Style, ...]:
    """Of both sides of a match. Only the `members` are compared with the house bots."""
    like = {team: list(QUICK_BOTS) if team in members else [] for team in TEAMS}
    for turn in turns_of(events):
        if not any(like.values()):
            break  # within a few cards, unless a side is a copy
        own = like[team_of(turn.play.seat)]
        own[:] = [bot for bot in own if _would_play(bot, turn)]
    moves = [getattr(each, "card", each.type) for each in events if isinstance(each, MoveMade)]
    return tuple(
        Style(_digest(f"{team} {moves}"), tuple(f"bot:{bot}" for bot in like[team]))
        for team in TEAMS
    )


def alike(played: Sequence[Tournament]) -> list[Alike]:
    """Among the members of these finished tournaments, which all have the same members."""
    groups: dict[tuple[Style | None, ...], list[Entrant]] = defaultdict(list)
    for who in filter(is_player, played[0].styles if played else ()):
        groups[tuple(t.styles.get(who) for t in played)].append(who)
    found = (
        Alike(sorted(entrants), reduce(Style.plus, filter(None, styles)).like)
        for styles, entrants in groups.items()
    )
    return sorted(each for each in found if each.house_bots or len(each.entrants) > 1)


def _would_play(bot: str, turn: CardTurn) -> bool:
    choice = HOUSE_BOTS[bot].make().choose(turn.view, rng_for(turn.before, turn.play.seat))
    return not turn.play.substitute and choice == turn.play.move()


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())
