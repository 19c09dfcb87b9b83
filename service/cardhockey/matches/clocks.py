"""Giving a player back the time that an outage took from their turn."""

from collections.abc import Iterable
from typing import NamedTuple

from cardhockey.matches.history import History

# Clients wait longer between tries the longer that the service has been away.
SHORTEST_GRACE_MS, LONGEST_GRACE_MS = 1_000, 5_000


class Outage(NamedTuple):
    """A time when players could not move."""

    start: int
    end: int


def fair_deadline(history: History, outages: Iterable[Outage]) -> int:
    """The deadline once lost time is given back. After each outage there is time to reconnect."""
    deadline, counted = history.deadline or 0, history.waiting_since
    half_a_turn = round((history.match.setup.turn_seconds or 0) * 500)
    for start, end in sorted(outages):
        if start < deadline and end > counted:
            grace = min(SHORTEST_GRACE_MS + end - start, LONGEST_GRACE_MS, half_a_turn)
            deadline, counted = max(deadline + end - max(start, counted), end + grace), end
    return deadline
