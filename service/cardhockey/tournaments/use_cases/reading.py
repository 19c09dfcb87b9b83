"""Looking at tournaments: lists, standings, matches, and how an entrant behaved."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import pairwise

from cardhockey.accounts.use_cases.presence import Sighting
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.jobs import count_workers
from cardhockey.contests.replies import Estimate
from cardhockey.contests.rules.costs import Costs
from cardhockey.contests.rules.numbers import Numbers
from cardhockey.engine import Seat, Team
from cardhockey.engine.commands import Substitution
from cardhockey.engine.events import MoveMade
from cardhockey.engine.plain import Json
from cardhockey.ids import Entrant, is_player, submission_of
from cardhockey.matches.rules.sheets import Search
from cardhockey.matches.store.attachments import faults_of
from cardhockey.service import Service
from cardhockey.submissions.use_cases.uploading import hold_up
from cardhockey.tournaments.rules import progress
from cardhockey.tournaments.rules.fixtures import (
    Fixture,
    fixture_of,
    holds_seat,
)
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases.changes import TOURNAMENT
from cardhockey.tournaments.use_cases.organising import sightings_in


@dataclass(frozen=True, slots=True)
class Fault:
    """A move that was made for the entrant, at this version of the match."""

    version: int
    seat: Seat
    reason: Substitution


@dataclass(frozen=True, slots=True)
class Conduct:
    """An entrant's faults in one match, and the time that each of its own moves took."""

    id: str
    number: int
    walkover: bool
    faults: tuple[Fault, ...]
    response_ms: tuple[int, ...]


def held_up(service: Service, t: Tournament) -> str | None:
    needs_sandbox = t.terms.uploads_only or any(map(submission_of, t.occupants))
    return hold_up(service) if needs_sandbox and not t.over else None


def matches_of(t: Tournament, entrant: Entrant) -> Numbers:
    return TOURNAMENT.begun(t, Search(entrant=entrant))


def conduct(service: Service, t: Tournament, fixture: Fixture, entrant: Entrant) -> Conduct:
    """Read from the match's own events, so it is empty once retention has removed them."""
    team: Team = "home" if fixture.home == entrant else "away"
    history = service.matches.load(fixture.id, keep=False)
    faults, times, asked_at = [], [], history.created_at if history else 0
    for before, commit in pairwise(history.commits if history else ()):
        if any(event.moves_on or event.type == "clock_restarted" for event in before.events):
            asked_at = before.at
        move = commit.events[0]
        if isinstance(move, MoveMade) and holds_seat(t, team, move.seat):
            if move.substitute is None:
                times.append(commit.at - asked_at)
            elif move.substitute != "stand_in":
                faults.append(Fault(commit.since + 1, move.seat, move.substitute))
    return Conduct(
        fixture.id, fixture.number, bool(fixture.forfeiting), tuple(faults), tuple(times)
    )


def hosted_faults(service: Service, tournament_id: str) -> Iterator[Json]:
    """What the operator's bots did wrong, with details that are for the operator alone."""
    t = TOURNAMENT.get(service, tournament_id)
    hosted = [who for who in t.entries if not is_player(who) and who[4:] not in HOUSE_BOTS]
    for number in (t.finished & t.matches_of(hosted)) - t.walked_over:
        fixture = fixture_of(t, number)
        details = {each["version"]: each["detail"] for each in faults_of(service.db, fixture.id)}
        for entrant in (fixture.home, fixture.away):
            for fault in conduct(service, t, fixture, entrant).faults if entrant in hosted else ():
                detail = details.get(fault.version)
                yield {"entrant": entrant, "match": fixture.id, **asdict(fault), "detail": detail}


def of_entrants(service: Service, t: Tournament) -> dict[Entrant, Sighting]:
    """For the staff. The server's own bots are always there."""
    watched = sightings_in(service, t)
    return {who: Sighting(not t.is_remote(who), None) for who in t.entries} | watched


def estimate(service: Service, t: Tournament) -> Estimate:
    costs = Costs() if t.over else service.tournaments.costs(t)
    workers = 1 if t.over else progress.count_shares(t, count_workers(service))
    return Estimate.of(progress.work_left(t, costs), workers)
