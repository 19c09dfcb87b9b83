"""What an ended match adds to its players' records."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from cardhockey.engine.box_scores import box_score
from cardhockey.matches.history import History
from cardhockey.matches.summaries import Summary


@dataclass(frozen=True, slots=True)
class Outcome:
    """All that lists and statistics need of an ended match."""

    summary: Summary
    tallies: Mapping[str, Mapping[str, int]]  # by player; empty if the match does not count


def outcome_of(history: History) -> Outcome:
    summary, match = Summary.of(history), history.match
    players = {place.player for place in match.places if place.player}
    results = {player: summary.result_for(player) for player in players}
    # No result means an abandoned match, or a player on both teams who could throw it.
    if summary.scripted or summary.imported or not players or None in results.values():
        return Outcome(summary, {})

    calls = box_score(entry.event for entry in history.entries()).total.calls
    tallies: dict[str, Mapping[str, int]] = {}
    for player, result in results.items():
        if result == "left":  # the goals and calls are not theirs either
            tallies[player] = {"left": 1}
            continue
        scored = match.score.of(summary.team_of(player) or "home")
        tally = Counter({str(result): 1, "goals_for": scored})
        tally["goals_against"] = sum(match.score) - scored
        for seat in match.seats_of(player):
            tally.update(calls[seat])
        tallies[player] = dict(+tally)
    return Outcome(summary, tallies)
