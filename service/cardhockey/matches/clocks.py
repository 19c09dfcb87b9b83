"""Giving a player back the time that an outage took from their turn."""

from collections.abc import Iterable
from typing import NamedTuple

from cardhockey.matches.history import History

# A client takes longer to come back the longer that it was kept out, up to about this.
LONGEST_GRACE_MS = 5_000


class Outage(NamedTuple):
    """A time when players could not move."""

    start: int
    end: int


def fair_deadline(history: History, outages: Iterable[Outage]) -> int:
    """The deadline once lost time is given back. After each outage there is time to reconnect."""
    half_a_turn = round((history.match.setup.turn_seconds or 0) * 500)
    grace = min(LONGEST_GRACE_MS, half_a_turn)
    return put_off(history.waiting_since, history.deadline or 0, outages, grace)


def put_off(since: int, until: int, outages: Iterable[Outage], longest_grace: int = 0) -> int:
    """When a wait from `since` to `until` ends, if the time of these outages does not count."""
    for start, end in sorted(outages):
        if start < until and end > since:
            grace = min(2 * (end - start), longest_grace)
            until, since = max(until + end - max(start, since), end + grace), end
    return until
