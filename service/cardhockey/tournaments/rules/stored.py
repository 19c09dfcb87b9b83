"""A tournament as it is stored, and what lists and feeds say of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardhockey.accounts.rules.feed import NOBODY, Kind, Notice, tell
from cardhockey.commits import Commit
from cardhockey.contests.rules.members import Registration, players_with
from cardhockey.engine.commands import Visibility
from cardhockey.ids import is_player, submission_of
from cardhockey.paging import Listing, position
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.formats import total_of
from cardhockey.tournaments.rules.state import Status, Tournament
from cardhockey.tournaments.rules.terms import FormatId

SMALL_FIELD, FEW_MATCHES = 16, 1_000


@dataclass(frozen=True, eq=False)
class Stored:
    id: str
    created_at: int
    last: Commit[e.Event]
    tournament: Tournament
    milestone: str  # the head of the last commit that was more than play going on
    ladder: str | None  # the one whose final it is

    @classmethod
    def of(cls, id_: str, commits: Sequence[Commit[e.Event]], past: "Stored | None") -> "Stored":
        events = (event for commit in commits for event in commit.events)
        tournament = fold(events, past.tournament if past else None)
        created_at, milestone = (past.created_at, past.milestone) if past else (commits[0].at, "")
        milestones = (each.head for each in reversed(commits) if not _is_routine(each.events))
        ladder = past.ladder if past else _ladder_behind(commits[0])
        return cls(id_, created_at, commits[-1], tournament, next(milestones, milestone), ladder)

    @property
    def is_large(self) -> bool:
        """Whether it can take more than a few milliseconds to fold or to rank."""
        t = self.tournament
        return bool(t.started) and (len(t.entries) > SMALL_FIELD or t.scheduled > FEW_MATCHES)

    @property
    def length(self) -> int:
        """A measure of the work that it takes to fold."""
        t = self.tournament
        return t.version + t.scheduled + len(t.finished)


def _ladder_behind(first: Commit[e.Event]) -> str | None:
    """A final is created by the service and not by a player, with its ladder's accounts."""
    sources = (each.accounts_from for each in first.events if isinstance(each, e.EntrantsEntered))
    return None if first.actor else next(filter(None, sources), None)


def _is_routine(events: e.Events) -> bool:
    """A commit's first event is what was decided, and the others follow from it."""
    playing = isinstance(events[0], e.MatchesStarted | e.MatchesFinished | e.RoundPaired)
    return playing and not isinstance(events[-1], e.TournamentFinished)


@dataclass(frozen=True, kw_only=True)
class Summary:
    id: str
    name: str
    ruleset: str
    format: FormatId
    status: Status
    paused: bool
    played: int
    total: int
    entrant_count: int
    registration: Registration
    visibility: Visibility
    organiser: str
    created_at: int
    starts_at: int | None

    @classmethod
    def of(cls, stored: Stored) -> "Summary":
        t = stored.tournament
        return cls(
            id=stored.id,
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
            created_at=stored.created_at,
            starts_at=t.terms.starts_at,
        )


def listings_of(stored: Stored) -> set[Listing]:
    """The lists are `public`, `of:PLAYER` (organised, entered or invited) and `open:ORGANISER`.

    Until it is over, it is also in `needs:BOT` for each uploaded bot that plays in it.
    """
    t = stored.tournament
    if t.deleted:
        return set()
    players = {entrant.removeprefix("player:") for entrant in filter(is_player, t.entries)}
    names = {f"of:{player}" for player in (*t.staff.players, *players)}
    names |= {"public"} if t.terms.visibility == "public" else set()
    names |= set() if t.over else {f"open:{t.organiser}"}
    names |= set() if t.over else {f"needs:{who[4:]}" for who in filter(submission_of, t.occupants)}
    place = position(stored.created_at, stored.id)
    return {(name, place) for name in names}


def notices_of(id_: str, old: Tournament | None, new: Tournament) -> Iterator[Notice]:
    ended, had_ended = _has_ended(new), old is not None and _has_ended(old)
    if old and old.started and ended == had_ended and old.entries == new.entries:
        return  # as for nearly every commit, which only starts or counts matches
    was_invited = players_with(old.entries, "invited") if old and not had_ended else NOBODY
    invited = NOBODY if ended else players_with(new.entries, "invited")
    concerned = _concerned(new)
    yield from tell(invited - was_invited, Kind.tournament_invited, id_)
    yield from tell(was_invited - invited - concerned, Kind.tournament_invitation_closed, id_)
    if new.started:  # for a late entrant, it starts when they enter
        told = _concerned(old) if old and old.started else NOBODY
        yield from tell(concerned - told, Kind.tournament_started, id_)
    if ended != had_ended:
        kind = Kind.tournament_ended if ended else Kind.tournament_reopened
        yield from tell(concerned, kind, id_)


def _concerned(t: Tournament) -> frozenset[str]:
    return players_with(t.entries, "entered", "withdrawn", "left_out") | {*t.staff.players}


def _has_ended(t: Tournament) -> bool:
    return t.over or t.deleted
