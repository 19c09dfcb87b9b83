"""A player's record of wins and losses."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from cardhockey.app import accounts
from cardhockey.app.service import Service
from cardhockey.engine.events import CALLS
from cardhockey.engine.rulesets import RULESETS


class Record(NamedTuple):
    """A player's record in one rule set. Goals are the team's, and calls the player's own.

    `left` counts the matches that a stand-in played for them, which are neither won nor lost.
    """

    matches: int
    wins: int
    draws: int
    losses: int
    left: int
    goals_for: int
    goals_against: int
    win_streak: int
    best_win_streak: int
    calls: Mapping[str, int]


def records_of(service: Service, player: str) -> dict[str, Record]:
    accounts.account(service, player)
    return {ruleset: _record(service.results.totals(player, ruleset)) for ruleset in RULESETS}


def _record(stored: Mapping[str, int]) -> Record:
    totals = Counter(stored)
    results = totals["win"], totals["draw"], totals["loss"], totals["left"]
    return Record(
        sum(results),
        *results,
        totals["goals_for"],
        totals["goals_against"],
        totals["win_streak"],
        totals["best_win_streak"],
        {call: totals[call] for call in CALLS},
    )
