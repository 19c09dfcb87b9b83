"""What a match adds to its players' records."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from cardhockey.app import accounts
from cardhockey.app.service import Service
from cardhockey.engine.box_scores import CALLS, box_score
from cardhockey.engine.rulesets import RULESETS
from cardhockey.matches.history import History
from cardhockey.matches.summaries import Summary
from cardhockey.store.results import Outcome


class Record(NamedTuple):
    """A player's record in one rule set. Goals are the team's, and calls the player's own."""

    matches: int
    wins: int
    draws: int
    losses: int
    goals_for: int
    goals_against: int
    win_streak: int
    best_win_streak: int
    calls: Mapping[str, int]


def records_of(service: Service, player: str) -> dict[str, Record]:
    accounts.account(service, player)
    return {ruleset: _record(service.results.totals(player, ruleset)) for ruleset in RULESETS}


def outcome_of(history: History) -> Outcome:
    summary, match = Summary.of(history), history.match
    players = {place.player for place in match.places if place.player}
    results = {player: summary.result_for(player) for player in players}
    # No result means an abandoned match, or a player on both teams who could throw it.
    if summary.scripted or summary.imported or not players or None in results.values():
        return Outcome(summary, {})

    calls = box_score(entry.event for entry in history.entries()).total.calls
    tallies = {}
    for player, result in results.items():
        scored = match.score.of(summary.team_of(player) or "home")
        tally = Counter({str(result): 1, "goals_for": scored})
        tally["goals_against"] = sum(match.score) - scored
        for seat in match.seats_of(player):
            tally.update(calls[seat])
        tallies[player] = dict(+tally)
    return Outcome(summary, tallies)


def _record(stored: Mapping[str, int]) -> Record:
    totals = Counter(stored)
    results = totals["win"], totals["draw"], totals["loss"]
    return Record(
        sum(results),
        *results,
        totals["goals_for"],
        totals["goals_against"],
        totals["win_streak"],
        totals["best_win_streak"],
        {call: totals[call] for call in CALLS},
    )
