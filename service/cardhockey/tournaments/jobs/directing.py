"""A worker's part in a tournament's live matches and its removal. Each step is safe to repeat.

A match is named in the tournament's stream first and created afterwards, under an id that follows
from its number. So whoever comes after a crash can tell what is still to do.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardhockey.accounts.rules.players import SERVICE
from cardhockey.contests.use_cases.members import erase_left_behind
from cardhockey.engine.commands import Abandon
from cardhockey.engine.refusals import MatchOver
from cardhockey.ids import Entrant
from cardhockey.matches.jobs.past_matches import discard, due_again
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.sheets import rows_of
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.refusals import NotFound, RateLimited
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.tournaments.rules import decisions, progress
from cardhockey.tournaments.rules.events import Event, Events, MatchesFinished, Result
from cardhockey.tournaments.rules.fixtures import (
    Fixture,
    fixture_of,
    match_for,
    match_id,
    result_of,
)
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases import organising
from cardhockey.tournaments.use_cases.changes import TOURNAMENT, ladder_of

AT_ONCE = 25  # matches begun or counted in one step, since clocks wait for the same workers
_SOONEST_LOOK_MS, _LATEST_LOOK_MS = 500, 10_000


def direct(service: Service, tournament_id: str) -> int | None:
    """Take the next step. An append makes this due again; otherwise it returns when to go on."""
    t = service.tournaments.load(tournament_id)
    if t is None:
        return None
    abandon_called_off(service, t)
    # A match that is played again is seen waiting, unless it was over before this came round.
    again = [number for number in t.attempts if t.over or number in t.waiting]
    annul_replayed(service, t, again)
    if t.over:
        return None
    try:
        if not t.started:
            due, later = organising.start_if_due(service, t)
            try:
                _commit(service, t, due)
            except RateLimited as refusal:  # the organiser's storage for the day is used up
                renewed_at = service.now() + 1000 * refusal.seconds
                _commit(service, t, decisions.move_start(t, renewed_at))
            return later
        return _keep_playing(service, t)
    except Conflict:
        return service.now()


def pair(service: Service, tournament_id: str) -> int | None:
    """Pair a round of a large Swiss, which can take seconds."""
    t = service.tournaments.load(tournament_id)
    if t and progress.awaits_pairing(t):
        with suppress(Conflict):  # whoever got in first has made this due again
            service.tournaments.commit(tournament_id, t, Request(()))
    return None


def abandon_called_off(service: Service, t: Tournament) -> None:
    ids = [match_id(t, number, attempt) for number, attempt in t.called_off]
    for each, stage in zip(ids, service.matches.stages(ids), strict=True):
        if stage == "playing":
            abandon(service, each)


def abandon(service: Service, id_: str) -> None:
    with suppress(MatchOver, NotFound):
        service.matches.change(id_, lambda _: Request([Abandon("cancelled")]))


class Ending(NamedTuple):
    """What a tournament takes from a match that has a result."""

    result: Result
    row: str


def ending_of(t: Tournament, fixture: Fixture, history: History) -> Ending | None:
    result = result_of(t, fixture, list(history.events))
    return result and Ending(result, rows_of(outcome_of(history), fixture.number)[0])


def counting(service: Service, t: Tournament, endings: Sequence[Ending]) -> Request[Event]:
    """Each result that the tournament waits for is stored together with its row."""
    events, rows = decisions.record(t, (each.result for each in endings)), dict(endings)
    counted = (
        rows[it] for each in events if isinstance(each, MatchesFinished) for it in each.results
    )
    return Request(events, writes=service.tournaments.counting(t.id, list(counted)))


def _keep_playing(service: Service, t: Tournament) -> int | None:
    numbers = defaultdict(list)
    ids = [match_id(t, number, t.attempts.get(number, 0)) for number in t.live]
    for number, stage in zip(t.live, service.matches.stages(ids), strict=True):
        numbers[stage].append(number)
    missing, ended = (
        [fixture_of(t, number) for number in numbers[stage][:AT_ONCE]]
        for stage in ("missing", "over")
    )
    if missing:
        _begin(service, t, missing)
    if len(numbers["missing"]) > AT_ONCE:
        return service.now()
    request = _count(service, t, ended)
    away = organising.missing_from_replay(service, t)
    if decided := _and_launch(t, tuple(request.commands), away):
        service.tournaments.commit(t.id, t, request._replace(commands=decided))
    elif progress.unexpected(t) & t.matches_of(away):  # no append tells of someone's arrival
        waited = service.now() - t.replayed_at
        return service.now() + min(max(waited // 100, _SOONEST_LOOK_MS), _LATEST_LOOK_MS)
    return None


def _and_launch(t: Tournament, counted: Events, away: Collection[Entrant]) -> Events:
    """The places that results free are filled in the same commit, unless more follows from them."""
    if not counted:
        return progress.launch(t, away)
    events, after = progress.advance(t, counted, hurried=True)
    return counted + progress.launch(after, away) if events == counted else counted


def _commit(service: Service, t: Tournament, decided: Events) -> None:
    if decided:
        service.tournaments.commit(t.id, t, Request(decided))


def _begin(service: Service, t: Tournament, fixtures: list[Fixture]) -> None:
    service.matches.create_each({f.id: Request([match_for(t, f, draw_seed())]) for f in fixtures})
    # Whoever called one off meanwhile found no match to abandon.
    latest = service.tournaments.load(t.id)
    for fixture in fixtures:
        if latest is None or (fixture.number, fixture.attempt) in latest.called_off:
            abandon(service, fixture.id)


def _count(service: Service, t: Tournament, ended: list[Fixture]) -> Request[Event]:
    endings, void = [], []
    for fixture in ended:
        history = service.matches.load(fixture.id, keep=False)
        if ending := history and ending_of(t, fixture, history):
            endings.append(ending)
        else:
            void.append((fixture.number, fixture.attempt))
    request = counting(service, t, endings)
    return request if request.commands else Request(decisions.restart(t, void))


def annul_replayed(service: Service, t: Tournament, numbers: Iterable[int]) -> None:
    """Take the earlier attempts at these matches off their players' records."""
    called_off = set(t.called_off)  # which nothing has taken the place of
    players_in = {
        match_id(t, number, attempt): players
        for number in numbers
        if (players := list(filter(t.is_remote, t.sides_of(number).values())))
        for attempt in range(t.attempts[number])
        if (number, attempt) not in called_off
    }
    if new := players_in.keys() - service.results.annulled_among(list(players_in)):
        concerned = {player for id_ in new for player in players_in[id_]}
        service.db.write([*map(service.results.annul, new), *due_again(service, concerned)])


_PURGE_AT_ONCE = 100


@even_when_full()
def delete_tournament(service: Service, tournament_id: str) -> None:
    """Delete a tournament as the operator, with no need of a worker. Raises `NotFound`."""
    TOURNAMENT.change(service, SERVICE, tournament_id, decisions.delete)
    while purge(service, tournament_id) is not None:
        pass


@even_when_full()
def purge(service: Service, tournament_id: str) -> int | None:
    """Remove some of a deleted tournament's matches, and last its stream. Returns when to go on."""
    t = service.tournaments.load(tournament_id)
    if t is None:
        return None
    if not t.deleted:  # it has ended, and so has let go of its bots
        erase_left_behind(service, {*t.submissions, *t.enrolled.teams})
        return None
    done = service.tournaments.purged(tournament_id)
    if not done:
        abandon_called_off(service, t)
    numbers = range(done + 1, min(done + _PURGE_AT_ONCE, t.scheduled) + 1)
    if not numbers:
        erase_left_behind(service, {*t.entries, *t.enrolled.members})
        with suppress(Conflict):  # someone else has removed it
            service.tournaments.discard(t, with_records=not ladder_of(service, t))
        return None
    attempts = ((n, attempt) for n in numbers for attempt in range(t.attempts.get(n, 0) + 1))
    discard(service, [match_id(t, *each) for each in attempts])
    service.tournaments.note_purged(tournament_id, numbers[-1])
    return service.now()
