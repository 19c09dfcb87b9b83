"""What lists and feeds say of a tournament."""

from collections.abc import Iterator
from typing import Annotated

from cardhockey.accounts.rules.feed import NOBODY, Kind, Notice, tell
from cardhockey.contests.rules.members import Registration, players_with
from cardhockey.contests.rules.state import played_by
from cardhockey.engine.commands import Visibility
from cardhockey.ids import is_player, submission_of
from cardhockey.paging import Listing, position
from cardhockey.replies import Model
from cardhockey.tournaments.rules.formats import total_of
from cardhockey.tournaments.rules.state import Status, Tournament
from cardhockey.tournaments.rules.terms import FormatId


class Facts(Model):
    """What is shown just as a list keeps it."""

    id: str
    name: str
    ruleset: str
    format: FormatId
    status: Status
    paused: Annotated[bool, "A paused tournament's status stays `running`."]
    played: int
    total: Annotated[int, "How many matches there are, as far as can be told now."]
    entrant_count: Annotated[int, "Without those who are only invited."]
    registration: Registration
    visibility: Visibility


class Summary(Facts):
    organiser: str
    created_at: int
    starts_at: int | None


def summary_of(t: Tournament) -> Summary:
    return Summary(
        id=t.id,
        name=t.terms.name,
        ruleset=t.terms.ruleset,
        format=t.terms.format,
        status=t.status,
        paused=t.paused,
        played=t.played,
        total=total_of(t),
        entrant_count=len(t.field),
        registration=t.terms.registration,
        visibility=t.terms.visibility,
        organiser=t.organiser,
        created_at=t.created_at,
        starts_at=t.terms.starts_at,
    )


def listings_of(t: Tournament) -> set[Listing]:
    """The lists are `public`, `of:PLAYER` (organised, entered or invited) and `open:ORGANISER`.

    Until it is over, it is also in `needs:BOT` for each uploaded bot that plays in it.
    From the start on, it is in `played_by` each.
    """
    if t.deleted:
        return set()
    players = {
        who.removeprefix("player:") for who in filter(is_player, t.enrolled.spread(t.entries))
    }
    names = {f"of:{player}" for player in (*t.staff.players, *players)}
    names |= {"public"} if t.terms.visibility == "public" else set()
    names |= set() if t.over else {f"open:{t.organiser}"}
    names |= set() if t.over else {f"needs:{who[4:]}" for who in filter(submission_of, t.occupants)}
    names |= {played_by(it) for it in map(t.occupant_for, t.matches) if submission_of(it)}
    place = position(t.created_at, t.id)
    return {(name, place) for name in names}


def notices_of(before: Tournament | None, after: Tournament) -> Iterator[Notice]:
    ended, had_ended = _has_ended(after), before is not None and _has_ended(before)
    if before and before.started and ended == had_ended and before.entries == after.entries:
        return  # as for nearly every commit, which only starts or counts matches
    was_invited = players_with(before.entries, "invited") if before and not had_ended else NOBODY
    invited = NOBODY if ended else players_with(after.entries, "invited")
    concerned = _concerned(after)
    yield from tell(invited - was_invited, Kind.tournament_invited, after.id)
    yield from tell(was_invited - invited - concerned, Kind.tournament_invitation_closed, after.id)
    if after.started:  # for a late entrant, it starts when they enter
        told = _concerned(before) if before and before.started else NOBODY
        yield from tell(concerned - told, Kind.tournament_started, after.id)
    if ended != had_ended:
        kind = Kind.tournament_ended if ended else Kind.tournament_reopened
        yield from tell(concerned, kind, after.id)


def _concerned(t: Tournament) -> frozenset[str]:
    statuses = t.enrolled.spread(t.entries)
    return players_with(statuses, "entered", "withdrawn", "left_out") | {*t.staff.players}


def _has_ended(t: Tournament) -> bool:
    return t.over or t.deleted
