"""What follows by itself from a decision: rounds, walkovers, verdicts and the end."""

from itertools import takewhile
from typing import NamedTuple

from cardhockey.contests.rules import results
from cardhockey.ids import pair_of
from cardhockey.tournaments.rules import attendance
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.dispatch import absent, playable_live
from cardhockey.tournaments.rules.evolution import evolve, fold
from cardhockey.tournaments.rules.formats import format_of
from cardhockey.tournaments.rules.sprt import log_likelihood_ratio, verdict_at
from cardhockey.tournaments.rules.state import Tournament


class Step(NamedTuple):
    events: e.Events
    tournament: Tournament


def advance(t: Tournament | None, decided: e.Events, *, hurried: bool = False) -> Step:
    """A decision's events with all that follows from them, and the tournament afterwards.

    If `hurried`, it stops short of a round that is slow to pair.
    """
    events = list(decided)
    t = fold(decided, t)
    while t.under_way and (sequel := _sequel(t, hurried)):
        events.append(sequel)
        t = evolve(t, sequel)
    return Step(tuple(events), t)


def awaits_pairing(t: Tournament) -> bool:
    """Whether a hurried `advance` has left the next round to be paired."""
    return t.under_way and not (t.waiting or t.live)


def _sequel(t: Tournament, hurried: bool) -> e.Event | None:
    return (
        _test(t)
        or format_of(t).catch_up(t)
        or attendance.walkovers(t)
        or _recall(t)
        or _next_round(t, hurried)
    )


def _test(t: Tournament) -> e.Event | None:
    """Take pairs one by one in schedule order. In order of arrival, quick losses would lead."""
    if t.terms.sprt is None:
        return None
    if t.test.verdict:
        return _finish(t, "verdict")
    counts, tested = list(t.test.pairs), None
    # A pair with a double forfeit says nothing of who is stronger.
    void, first = {pair_of(number) for number in t.void}, sum(counts) + 1
    for pair in sorted(void):
        first += pair <= first
    for pair in range(first, pair_of(t.scheduled) + 1):
        if pair in void:
            continue
        if (score := t.pair_score(2 * pair)) is None:
            break
        counts[score] += 1
        llr = log_likelihood_ratio(t.terms.sprt, counts)
        tested = e.PairsTested(
            results.pair_counts(counts), round(llr, 4), verdict_at(t.terms.sprt, llr)
        )
        if tested.verdict:
            break
    return tested


def _recall(t: Tournament) -> e.Event | None:
    """Give the absent a second chance, once nobody else is waiting to play."""
    missing = absent(t)
    if not missing or playable_live(t):
        return None
    due = tuple(
        who for who in missing if t.waiting & t.matches[who] and not t.live & t.matches[who]
    )
    return e.EntrantsRecalled(due) if due else None


def _next_round(t: Tournament, hurried: bool) -> e.Event | None:
    if t.waiting or t.live or (hurried and format_of(t).is_slow_to_pair(t)):
        return None
    return attendance.default(t) or format_of(t).next_round(t) or _finish(t, "completed")


def _finish(t: Tournament, reason: e.Ending) -> e.Event:
    """However it ends, what was not earned is taken back first."""
    if taken_back := attendance.default(t, last=True):
        return taken_back
    format_ = format_of(t)
    contenders = format_.contenders(t)
    passed_over = takewhile(lambda who: who not in contenders, format_.ranking(t))
    return e.TournamentFinished(reason, tuple(passed_over), shared_ranks=True)
