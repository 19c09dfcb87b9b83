"""Goals and calls, period by period."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cardhockey.engine.events import CALLS, CardPlayed, Event, PeriodStarted
from cardhockey.engine.seats import SEATS, Score


class Line(NamedTuple):
    """The goals of each team, and each seat's calls."""

    score: Score
    calls: tuple[Mapping[str, int], ...]


class BoxScore(NamedTuple):
    periods: tuple[Line, ...]
    total: Line


def box_score(events: Iterable[Event]) -> BoxScore:
    periods: list[Counter[tuple[int, str]]] = []
    for event in events:
        if isinstance(event, PeriodStarted):
            periods.append(Counter())
        elif isinstance(event, CardPlayed) and event.call:
            periods[-1][event.seat, event.call] += 1
    return BoxScore(tuple(map(_line, periods)), _line(sum(periods, Counter())))


def _line(made: Counter[tuple[int, str]]) -> Line:
    goals = [made[seat, "goal"] for seat in SEATS]
    calls: tuple[Mapping[str, int], ...] = tuple(
        {call: made[seat, call] for call in CALLS} for seat in SEATS
    )
    return Line(Score(goals[0] + goals[2], goals[1] + goals[3]), calls)
