"""State as a fold of events. Pairing and stopping rules are not applied here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain
from sys import intern
from typing import TypeVar

from cardhockey.commits import Commit
from cardhockey.contests.rules.numbers import NONE, Numbers, mate_of
from cardhockey.contests.rules.results import Outcome, Tally, pair_counts
from cardhockey.engine import Team
from cardhockey.engine.seats import TEAMS
from cardhockey.ids import Entrant
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.collections import union
from cardhockey.tournaments.rules.state import Absence, Draw, EntryStatus, Pairing, Tournament

T = TypeVar("T")

# Few outcomes differ, so 100,000 matches share a few thousand of these objects.
_outcome = lru_cache(maxsize=8192)(Outcome)
_tally = lru_cache(maxsize=8192)(Tally.of)


def fold_commits(
    id_: str, commits: Sequence[Commit[e.Event]], before: Tournament | None
) -> Tournament:
    t = fold((event for commit in commits for event in commit.events), before)
    if before is None:
        t = t._replace(id=id_, created_at=commits[0].at, ladder=_ladder_behind(commits[0]))
    for commit in (each for each in commits if isinstance(each.events[0], e.EntrantWithdrawn)):
        left = {each.entrant for each in commit.events if isinstance(each, e.EntrantWithdrawn)}
        by_choice = left & {f"player:{commit.actor}"} if commit.actor else left  # or by deletion
        t = t._replace(removed=(t.removed | left) - by_choice)
    milestones = (each.head for each in reversed(commits) if not _is_routine(each.events))
    replays = (c.at for c in commits if c.actor and isinstance(c.events[0], e.MatchesReopened))
    t = t._replace(replayed_at=max(replays, default=t.replayed_at))
    return t._replace(last=commits[-1], milestone=next(milestones, t.milestone))


def fold(events: Iterable[e.Event], tournament: Tournament | None = None) -> Tournament:
    tournament = reduce(evolve, events, tournament)
    if tournament is None:
        raise ValueError("a tournament has at least one event")
    return tournament


def evolve(tournament: Tournament | None, event: e.Event) -> Tournament:
    """The tournament after one more event. Before the first event it is None."""
    if tournament is not None:
        return _apply(tournament, event)._replace(version=tournament.version + 1)
    if not isinstance(event, e.TournamentCreated):
        raise ValueError(f"a tournament begins with tournament_created, not {event.type}")
    return Tournament(1, event.terms, event.organiser, event.secret)


def _apply(t: Tournament, event: e.Event) -> Tournament:
    entries: dict[Entrant, EntryStatus]
    match event:
        case e.MatchesFinished(results):
            return _finish(t, results)
        case e.MatchesStarted(numbers):
            begun = Numbers(numbers)
            return t._replace(waiting=t.waiting - begun, live=t.live | begun)
        case e.EntrantsInvited(entrants):
            return t._replace(entries={**t.entries, **dict.fromkeys(entrants, "invited")})
        case e.EntrantsEntered(entrants):
            entries = {**t.entries, **dict.fromkeys(entrants, "entered")}
            return t._replace(entries=entries, enrolled=t.enrolled.plus(event))
        case e.EntrantWithdrawn(student) if student in t.enrolled.teams:
            return t._replace(enrolled=t.enrolled.without(student))
        case e.EntrantWithdrawn(entrant) if t.started and t.entries[entrant] == "entered":
            return t._replace(entries={**t.entries, entrant: "withdrawn"})
        case e.EntrantWithdrawn(entrant):
            return _take_back(t, entrant)._replace(entries=_without(t.entries, entrant))
        case e.BotsHandedIn(bots):
            return t._replace(handed_in={**t.handed_in, **bots})
        case e.AssistantsNamed(players):
            return t._replace(assistants=players)
        case e.BotTakenBack(entrant):
            return _take_back(t, entrant)
        case e.StartMoved(starts_at):
            return t._replace(terms=replace(t.terms, starts_at=starts_at))
        case e.TournamentStarted(entrants, partner, mirrored, submissions, left_out):
            entries = {**dict.fromkeys(entrants, "entered"), **dict.fromkeys(left_out, "left_out")}
            t = t._replace(submissions=submissions)
            return t._replace(status="running", entries=entries, started=(partner, mirrored))
        case e.RoundPaired():
            return _draw(_annul(t, event.annuls), event)
        case e.MatchesReopened(numbers):
            excused = {who for number in numbers for who in t.forfeiters_of(number)}
            lost_byes = frozenset(bye for bye in t.lost_byes if bye[1] not in excused)
            t = _reopen(t, numbers)._replace(lost_byes=lost_byes, test=e.PairsTested())
            revived = t.revived or t.over
            return t._replace(status="running", reason=None, shared_ranks=True, revived=revived)
        case e.MatchesRedealt(numbers, seed_shown):
            redeals = {**t.redeals, **dict.fromkeys(numbers, t.version)}
            return t._replace(redeals=redeals, seed_shown=t.seed_shown or seed_shown)
        case e.PaceChanged(seconds, at_once):
            return t._replace(terms=replace(t.terms, turn_seconds=seconds, matches_at_once=at_once))
        case e.EntrantDefaulted():
            return _default(t, event)
        case e.EntrantEliminated(entrant, round_):
            return t._replace(eliminated={**t.eliminated, entrant: round_})
        case e.EntrantsRecalled(entrants):
            return t._replace(absences={**t.absences, **dict.fromkeys(entrants, "recalled")})
        case e.WalkoversAwarded(entrants):
            lost = {
                who: t.walkovers.get(who, NONE) | t.waiting & t.matches[who] for who in entrants
            }
            return t._replace(walkovers={**t.walkovers, **lost})
        case e.PairsTested():
            return t._replace(test=event)
        case e.TournamentPaused() | e.TournamentResumed():
            return t._replace(paused=isinstance(event, e.TournamentPaused))
        case e.TournamentFinished(ending, passed_over, shared_ranks):
            t = t._replace(shared_ranks=shared_ranks)
            return _call_off(t)._replace(status="finished", reason=ending, passed_over=passed_over)
        case e.TournamentCancelled(cancellation):
            return _call_off(t)._replace(status="cancelled", reason=cancellation)
        case e.TournamentDeleted():
            return t._replace(deleted=True)
    raise ValueError(f"{event.type} cannot follow other events")


def _take_back(t: Tournament, entrant: Entrant) -> Tournament:
    return t._replace(handed_in=_without(t.handed_in, entrant))


def _without(by_entrant: Mapping[Entrant, T], entrant: Entrant) -> dict[Entrant, T]:
    return {who: value for who, value in by_entrant.items() if who != entrant}


def _annul(t: Tournament, positions: tuple[int, ...]) -> Tournament:
    struck = {at: t.pairings[at]._replace(annulled=True) for at in positions}
    annulled = union(map(t.matches_at, positions))
    return t._replace(pairings=t.pairings.updated(struck), annulled=t.annulled | annulled)


def _draw(t: Tournament, event: e.RoundPaired) -> Tournament:
    first, size = t.scheduled + 1, len(event.pairings)
    numbers = range(first, first + size * t.terms.matches_per_pairing)
    draw = Draw(event.round, len(t.pairings), size, numbers, event.byes)
    drawn: dict[Entrant, list[range]] = defaultdict(list)
    for place, entrants in enumerate(event.pairings):
        for entrant in entrants:
            drawn[entrant] += draw.matches_at(place)
    matches = {who: t.matches_of([who]) | Numbers(chain(*more)) for who, more in drawn.items()}
    pairings = (Pairing(event.round, intern(one), intern(other)) for one, other in event.pairings)
    return t._replace(
        draws=(*t.draws, draw),
        pairings=t.pairings.extended(pairings),
        outcomes=t.outcomes.extended([None] * len(numbers)),
        waiting=t.waiting | Numbers(numbers),
        matches={**t.matches, **matches},
        absences=dict.fromkeys(t.absences, "recalled"),
    )


def _finish(t: Tournament, results: tuple[e.Result, ...]) -> Tournament:
    outcomes = {r.number: _outcome(r.winner, r.reason, r.score, r.walkover) for r in results}
    done = Numbers(outcomes)
    forfeited = Numbers(result.number for result in results if result.reason == "forfeit")
    return _recount(t, outcomes)._replace(
        waiting=t.waiting - done,
        live=t.live - done,
        finished=t.finished | done,
        forfeited=t.forfeited | forfeited,
        void=t.void | Numbers(result.number for result in results if result.winner is None),
        attended=_attended(t, results),
        styles=_styles(t, results),
        absences=_take_attendance(t, results) if t.live & done else t.absences,
    )


def _reopen(t: Tournament, numbers: tuple[int, ...]) -> Tournament:
    again = Numbers(numbers)
    return _recount(t, dict.fromkeys(numbers))._replace(
        waiting=t.waiting | again,
        live=t.live - again,
        finished=t.finished - again,
        forfeited=t.forfeited - again,
        void=t.void - again,
        attempts={**t.attempts, **{number: t.attempts.get(number, 0) + 1 for number in numbers}},
        walkovers={entrant: lost - again for entrant, lost in t.walkovers.items()},
        absences={who: how for who, how in t.absences.items() if not t.matches[who] & again},
    )


def _default(t: Tournament, event: e.EntrantDefaulted) -> Tournament:
    """The wins become walkovers that both sides forfeit, so each match agrees with the table."""
    if event.wins:
        walkovers = dict(t.walkovers)
        for number in event.wins:
            for who in t.sides_of(number).values():
                walkovers[who] = walkovers.get(who, NONE) | Numbers([number])
        again = _reopen(t, event.wins)
        t = again._replace(walkovers=walkovers, absences=t.absences, test=e.PairsTested())
    return t._replace(
        defaulted=t.defaulted | {event.entrant},
        lost_byes=t.lost_byes | {(round_, event.entrant) for round_ in event.byes},
    )


def _call_off(t: Tournament) -> Tournament:
    live = tuple(t.live)
    called_off = tuple((number, t.attempts.get(number, 0)) for number in live)
    return _reopen(t, live)._replace(called_off=t.called_off + called_off, paused=False)


def _recount(t: Tournament, changes: Mapping[int, Outcome | None]) -> Tournament:
    """Set these matches' outcomes, and bring their pairings' tallies into line."""
    after = t._replace(outcomes=t.outcomes.updated(changes))
    by_pairing: dict[int, list[int]] = defaultdict(list)
    for number in changes:
        by_pairing[t.position_of(number)].append(number)

    pairings = {}
    for position, numbers in by_pairing.items():
        pairing = t.pairings[position]
        tally, pairs = pairing.tally, list(pairing.pairs)
        for number in numbers:
            side: Team = "home" if number % 2 else "away"  # that of the pairing's first entrant
            if old := t.outcomes[number]:
                tally = tally.minus(_tally(old, side))
            if new := changes[number]:
                tally = tally.plus(_tally(new, side))
            if side == "home" or mate_of(number) not in changes:  # once for each pair
                for state, change in ((t, -1), (after, 1)):
                    if (score := state.pair_score(number)) is not None:
                        pairs[score] += change
        pairings[position] = pairing._replace(tally=tally, pairs=pair_counts(pairs))
    return after._replace(pairings=t.pairings.updated(pairings))


def _attended(t: Tournament, results: tuple[e.Result, ...]) -> frozenset[Entrant]:
    if len(t.attended) == len(t.field):
        return t.attended
    return t.attended.union(
        entrant
        for result in results
        if not result.walkover
        for team, entrant in t.sides_of(result.number).items()
        if team not in result.idle + result.silent
    )


def _styles(t: Tournament, results: tuple[e.Result, ...]) -> dict[Entrant, e.Style]:
    styles = dict(t.styles)
    for result in results:
        for team, style in zip(TEAMS, result.styles, strict=False):
            who = t.sides_of(result.number)[team]
            styles[who] = styles[who].plus(style) if who in styles else style
    return styles


def _take_attendance(t: Tournament, results: tuple[e.Result, ...]) -> dict[Entrant, Absence]:
    absences = dict(t.absences)
    for result in results:
        sides = t.sides_of(result.number)
        for team in () if result.walkover else TEAMS:
            before = absences.pop(sides[team], "absent")
            if team in result.silent:
                absences[sides[team]] = "absent" if before == "absent" else "gone"
    return absences


def _ladder_behind(first: Commit[e.Event]) -> str | None:
    """A final is created by the service and not by a player, with its ladder's accounts."""
    sources = (each.accounts_from for each in first.events if isinstance(each, e.EntrantsEntered))
    return None if first.actor else next(filter(None, sources), None)


def _is_routine(events: e.Events) -> bool:
    """A commit's first event is what was decided, and the others follow from it."""
    playing = isinstance(events[0], e.MatchesStarted | e.MatchesFinished | e.RoundPaired)
    return playing and not isinstance(events[-1], e.TournamentFinished)
