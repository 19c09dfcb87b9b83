"""What makes a finished match worth watching."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from cardhockey.engine import Event, Match
from cardhockey.engine.events import CardPlayed
from cardhockey.engine.seats import team_of

Highlight: TypeAlias = Literal["comeback", "overtime", "rumble", "shutout"]

COMEBACK_GOALS = 3
_PERIODS = 3
_PLAYED_OUT = ("full_time", "sudden_death")


def highlights_of(match: Match, events: Iterable[Event]) -> tuple[tuple[Highlight, ...], int]:
    """The highlights, and the most goals by which the winners were ever behind.

    A match that was given up was not won by its goals, so it is no comeback and no shutout.
    """
    if match.winner is None:
        return (), 0
    behind = furthest = 0
    rumble = False
    for event in events:
        if isinstance(event, CardPlayed) and event.call:
            if event.call == "goal":
                behind += -1 if team_of(event.seat) == match.winner else 1
                furthest = max(furthest, behind)
            rumble |= event.call == "rumble"
    won = match.winner != "draw" and match.reason in _PLAYED_OUT
    found: dict[Highlight, bool] = {
        "comeback": won and furthest >= COMEBACK_GOALS,
        "overtime": match.period > _PERIODS,
        "rumble": rumble,
        "shutout": won and min(match.score) == 0,
    }
    return tuple(name for name, holds in found.items() if holds), furthest * won
