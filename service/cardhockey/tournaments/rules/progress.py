"""What follows from a decision (rounds, walkovers, verdicts, the end), and what to play next.

A match with a remote entrant is played live. The rest, walkovers too, are played whole in workers.
Entrants who are absent or have withdrawn earn nothing.
"""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from cardhockey.contests.rules import results
from cardhockey.contests.rules.costs import Costs, Work
from cardhockey.contests.rules.numbers import NONE, Numbers
from cardhockey.ids import Entrant, pair_of
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.collections import pairs_among, union
from cardhockey.tournaments.rules.evolution import evolve, fold
from cardhockey.tournaments.rules.formats import format_of, total_of
from cardhockey.tournaments.rules.sprt import log_likelihood_ratio, verdict_at
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.terms import SELF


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
        or walkovers(t)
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
    return default(t) or format_of(t).next_round(t) or _finish(t, "completed")


def _finish(t: Tournament, reason: e.Ending) -> e.Event:
    """However it ends, what was not earned is taken back first."""
    if taken_back := default(t, last=True):
        return taken_back
    format_ = format_of(t)
    contenders = format_.contenders(t)
    passed_over = takewhile(lambda who: who not in contenders, format_.ranking(t))
    return e.TournamentFinished(reason, tuple(passed_over), shared_ranks=True)


def absent(t: Tournament) -> list[Entrant]:
    return [entrant for entrant, absence in t.absences.items() if absence == "absent"]


def unseen(t: Tournament) -> list[Entrant]:
    """The remote entrants that are neither known to be there nor known to be absent."""
    return [who for who in t.active if t.is_untried(who) and who not in t.absences]


def playable_live(t: Tournament) -> Numbers:
    """The waiting matches that need a remote entrant, less those that are put last."""
    return (t.waiting & _remote(t)) - t.matches_of(absent(t))


def unexpected(t: Tournament) -> Numbers:
    """The live matches still to begin that are played only because forfeits are played again."""
    if not (t.replayed_at and t.under_way):
        return NONE
    return playable_live(t) if t.revived else playable_live(t) & Numbers(t.attempts)


def launch(t: Tournament, missing: Iterable[Entrant] = ()) -> e.Events:
    """Begin live matches, earliest first, as far as each remote entrant's cap allows.

    An unexpected one waits while either of its sides is `missing`.
    """
    playable = playable_live(t) - (unexpected(t) & t.matches_of(missing)) if t.under_way else NONE
    if not playable:
        return ()
    room = {
        entrant: t.terms.matches_at_once - len(t.live & matches)
        for entrant, matches in t.matches.items()
        if t.is_remote(entrant)
    }
    playable -= t.matches_of(entrant for entrant, places in room.items() if places <= 0)
    # Whoever has not had a turn yet goes first, or it could win on others' walkovers alone.
    numbers, first = [], t.matches_of(unseen(t)) if t.absences else NONE
    while playable:
        numbers.append((playable & first or playable).min())
        playable -= Numbers(numbers[-1:])
        for entrant in filter(t.is_remote, t.sides_of(numbers[-1]).values()):
            room[entrant] -= 1
            if not room[entrant]:
                playable -= t.matches[entrant]
    return (e.MatchesStarted(tuple(numbers)),) if numbers else ()


def adds_work(t: Tournament, events: Iterable[e.Event]) -> bool:
    """Whether these events can give the workers matches to play whole."""
    kinds = (e.RoundPaired, e.WalkoversAwarded, e.MatchesReopened, e.TournamentResumed)
    # Any result may release a walkover that was held back.
    return any(isinstance(event, kinds) for event in events) or bool(t.waiting & t.walked_over)


def count_shares(t: Tournament, workers: int) -> int:
    """A sequential test has one share, so that no match is played beyond its verdict."""
    return 1 if t.terms.sprt else workers


def share_of(t: Tournament, share: int, shares: int) -> Numbers:
    """The waiting matches that one of several workers plays whole. Shares take pairs in turn."""
    if not t.under_way:
        return NONE
    turns = union(map(Numbers, pairs_among(range(1, t.scheduled + 1), share, shares)))
    return (t.waiting - _remote(t) - held_back(t)) & turns


def work_left(t: Tournament, costs: Costs) -> Work:
    """With a sequential test, this is the most that can be left."""
    left = 0 if t.over else total_of(t) - t.played
    if left and any(map(t.is_remote, t.active)):
        return Work(left, None)
    partner, active = None if t.partner == SELF else t.partner, set(t.active)
    undrawn = 2 * (left - len(t.waiting)) / max(len(active), 1)  # for each entrant
    return Work.of(
        costs.of_side(
            t.occupant_for(who),
            t.waiting.intersection_cardinality(t.matches.get(who, NONE))
            + undrawn * (who in active),
            partner,
        )
        for who in (t.field if left else ())
    )._replace(matches=left)


def _remote(t: Tournament) -> Numbers:
    return t.matches_of(filter(t.is_remote, t.matches)) - t.walked_over


def walkovers(t: Tournament) -> e.Event | None:
    """Those who have left forfeit unasked, as do the absent with nobody else to play."""

    def forfeiting(entrants: list[Entrant]) -> tuple[Entrant, ...]:
        return tuple(
            who
            for who in entrants
            if (t.waiting & t.matches_of([who])) - t.walkovers.get(who, NONE)
        )

    out = forfeiting([*t.withdrawn, *(who for who, how in t.absences.items() if how == "gone")])
    if not out and t.absences:
        contested = _contested(t)
        out = forfeiting([who for who in t.absences if not t.matches[who] & contested])
    return e.WalkoversAwarded(tuple(who for who in t.entries if who in out)) if out else None


def held_back(t: Tournament) -> Numbers:
    """The walkovers that wait until another match has shown whether their winner is there."""
    due = t.waiting & t.walked_over if t.walkovers else NONE
    if not due:
        return NONE
    contested = _contested(t)
    return due & t.matches_of(
        who
        for who, matches in t.matches.items()
        if (t.is_untried(who) or who in t.absences) and matches & contested
    )


def default(t: Tournament, *, last: bool = False) -> e.Event | None:
    """After a round, take back what an entrant was given for being there, if it was not.

    At the `last`, that includes a player who was never asked for a move. Only if an opponent
    resigned to them does all stand, or resigning at once would be a way to rob them.
    """
    byes: dict[Entrant, list[int]] = {}
    for round_, who in t.byes:
        byes.setdefault(who, []).append(round_)
    for who in t.field:
        missing = t.entries[who] == "withdrawn" or who in t.absences
        if who in t.attended:
            if missing and t.round in byes.get(who, ()):
                return e.EntrantDefaulted(who, byes=(t.round,))
            continue
        wins = _wins_of(t, who)
        unproven = last and t.is_remote(who) and not wins - t.forfeited
        if not (missing or unproven or (t.matches_of([who]) & t.forfeited) - wins):
            continue
        wins -= t.walkovers.get(who, NONE)
        if wins or who in byes or who not in t.defaulted:
            return e.EntrantDefaulted(who, tuple(wins), tuple(byes.get(who, ())))
    return None


def _wins_of(t: Tournament, entrant: Entrant) -> Numbers:
    played = (t.matches_of([entrant]) & t.finished) - t.annulled - t.void
    return Numbers(number for number in played if entrant == t.winner_of(number))


def _contested(t: Tournament) -> Numbers:
    return ((t.waiting - t.walked_over) | t.live) - t.matches_of(t.withdrawn)
