"""Looking at tournaments: lists, standings, matches, and how an entrant behaved."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases.presence import Sighting, sightings
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.engine import Seat, Team
from cardhockey.engine.commands import Substitution
from cardhockey.engine.events import MoveMade
from cardhockey.engine.plain import Json
from cardhockey.ids import Entrant, is_player, submission_of
from cardhockey.matches.store.attachments import faults_of
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.submissions.use_cases.uploading import hold_up
from cardhockey.tournaments.rules.collections import NONE, Numbers, above, union
from cardhockey.tournaments.rules.events import Event, Events
from cardhockey.tournaments.rules.fixtures import (
    Fixture,
    deal_of,
    deals_to_come,
    fixture_of,
    holds_seat,
)
from cardhockey.tournaments.rules.state import Tournament

_READ_AT_ONCE = 10  # commits, each of which can hold hundreds of results


class Unread(NamedTuple):
    """A commit whose events are decoded only if someone needs them."""

    head: str
    version: int
    at: int
    decode: Callable[[], Events]

    def entries(self) -> Iterator[tuple[int, int, Event]]:
        """The version, time and event of each."""
        events = self.decode()
        for version, event in enumerate(events, self.version - len(events) + 1):
            yield version, self.at, event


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


def find(service: Service, tournament_id: str, heard: Tournament | None = None) -> Tournament:
    """A tournament with all its secrets. A follower passes what it has `heard`."""
    return service.tournaments.get(tournament_id, heard)


def held_up(service: Service, t: Tournament) -> str | None:
    needs_sandbox = t.terms.uploads_only or any(map(submission_of, t.occupants))
    return hold_up(service) if needs_sandbox and not t.over else None


def commits_after(service: Service, t: Tournament, after: int) -> Iterator[Unread]:
    """Some of the commits that have an event later than `after`, and none beyond `stored`."""
    store, last, given = service.tournaments, t.last, 0
    while after < last.since and given < store.commits_at_once:
        part = store.streams.read(t.id, after + 1, _READ_AT_ONCE)
        if not part or isinstance(part, bytes):  # it was removed meanwhile
            return
        for each in takewhile(lambda commit: commit.version <= last.since, part):
            yield Unread(each.head, each.version, each.at, partial(store.decode, each.payload))
        after, given = min(part[-1].version, last.since), given + len(part)
    if last.since <= after < last.version:
        yield Unread(last.head, last.version, last.at, lambda: last.events)


def find_matches(
    t: Tournament,
    entrants: list[Entrant],
    round_: int | None = None,
    statuses: Collection[Literal["playing", "finished"]] = (),
) -> Numbers:
    """The matches that have begun, and that all these entrants play in."""
    by_status = {"playing": t.live, "finished": t.finished}
    found = union(by_status[status] for status in statuses or by_status)
    for entrant in entrants:
        if entrant not in t.entries:
            raise NotFound(f"{entrant[:80]} is not in this tournament. See its entrants.")
        found &= t.matches_of([entrant])
    return found if round_ is None else found & t.matches_in(round_)


def settled(t: Tournament, after: int) -> Iterator[int]:
    """Finished matches in order. While it runs they stop at the first gap, so none is skipped."""
    unfinished = NONE if t.over else t.waiting | t.live
    gap = unfinished.min() if unfinished else t.scheduled + 1
    return takewhile(lambda number: number < gap, above(t.finished, after))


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
    t = find(service, tournament_id)
    hosted = [who for who in t.entries if not is_player(who) and who[4:] not in HOUSE_BOTS]
    for number in (t.finished & t.matches_of(hosted)) - t.walked_over:
        fixture = fixture_of(t, number)
        details = {each["version"]: each["detail"] for each in faults_of(service.db, fixture.id)}
        for entrant in (fixture.home, fixture.away):
            for fault in conduct(service, t, fixture, entrant).faults if entrant in hosted else ():
                detail = details.get(fault.version)
                yield {"entrant": entrant, "match": fixture.id, **asdict(fault), "detail": detail}


def of_entrants(service: Service, caller: Caller, t: Tournament) -> dict[Entrant, Sighting]:
    """For the staff. The server's own bots are always there."""
    t.staff.require(caller.player)
    # Anyone can invite anyone, so an invitation is no leave to watch a player.
    watched = sightings(service, list(filter(t.is_remote, t.active)))
    return {who: Sighting(not t.is_remote(who), None) for who in t.entries} | watched


def open_in_order(t: Tournament, after: int) -> Iterator[int]:
    """The matches of a tournament's download. They stop short, so that a later one skips none."""
    to_come = deals_to_come(t)
    return takewhile(
        lambda number: not to_come or deal_of(t, number) not in to_come, settled(t, after)
    )
