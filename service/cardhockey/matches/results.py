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
    if not summary.counted:
        return Outcome(summary, {})

    results = {p.player: summary.result_for(p.player) for p in match.places if p.player}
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
