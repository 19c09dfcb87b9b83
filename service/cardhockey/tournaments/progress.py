"""What follows by itself from a decision: rounds, walkovers, verdicts and the end."""

from typing import NamedTuple

from cardhockey.tournaments import events as e
from cardhockey.tournaments.dispatch import absent, playable_live
from cardhockey.tournaments.evolution import evolve, fold
from cardhockey.tournaments.formats import format_of
from cardhockey.tournaments.numbers import NONE
from cardhockey.tournaments.sprt import log_likelihood_ratio, verdict_at
from cardhockey.tournaments.state import Tournament


class Step(NamedTuple):
    events: e.Events
    tournament: Tournament


def advance(t: Tournament | None, decided: e.Events) -> Step:
    """A decision's events with all that follows from them, and the tournament afterwards."""
    events = list(decided)
    t = fold(decided, t)
    while t.under_way and (sequel := _test(t) or _walkovers(t) or _recall(t) or _next_round(t)):
        events.append(sequel)
        t = evolve(t, sequel)
    return Step(tuple(events), t)


def _test(t: Tournament) -> e.Event | None:
    """Take pairs one by one in schedule order. In order of arrival, quick losses would lead."""
    if t.terms.sprt is None:
        return None
    if t.test.verdict:
        return e.TournamentFinished("verdict")
    counts, tested = list(t.test.pairs), None
    for number in range(2 * sum(counts) + 1, t.scheduled, 2):
        if (score := t.pair_score(number)) is None:
            break
        counts[score] += 1
        llr = log_likelihood_ratio(t.terms.sprt, counts)
        tested = e.PairsTested(e.pair_counts(counts), round(llr, 4), verdict_at(t.terms.sprt, llr))
        if tested.verdict:
            break
    return tested


def _walkovers(t: Tournament) -> e.Event | None:
    out = tuple(
        entrant
        for entrant, status in t.entries.items()
        if (status == "withdrawn" or t.absences.get(entrant) == "gone")
        and (t.waiting & t.matches_of([entrant])) - t.walkovers.get(entrant, NONE)
    )
    return e.WalkoversAwarded(out) if out else None


def _recall(t: Tournament) -> e.Event | None:
    """Give the absent a second chance, once nobody else is waiting to play."""
    missing = absent(t)
    if not missing or playable_live(t):
        return None
    due = tuple(
        who for who in missing if t.waiting & t.matches[who] and not t.live & t.matches[who]
    )
    return e.EntrantsRecalled(due) if due else None


def _next_round(t: Tournament) -> e.Event | None:
    if t.waiting or t.live:
        return None
    return format_of(t).next_round(t) or e.TournamentFinished("completed")
