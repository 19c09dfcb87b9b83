"""What lists say of a tournament, and which lists it is in."""

from dataclasses import dataclass

from cardhockey.engine.commands import Visibility
from cardhockey.ids import submission_of
from cardhockey.paging import Listing, position
from cardhockey.tournaments.formats import total_of
from cardhockey.tournaments.state import Status
from cardhockey.tournaments.stored import Stored
from cardhockey.tournaments.terms import FormatId, Registration, is_player


@dataclass(frozen=True, slots=True, kw_only=True)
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
    names = {f"of:{player}" for player in (t.organiser, *players)}
    names |= {"public"} if t.terms.visibility == "public" else set()
    names |= set() if t.over else {f"open:{t.organiser}"}
    names |= set() if t.over else {f"needs:{who[4:]}" for who in filter(submission_of, t.occupants)}
    place = position(stored.created_at, stored.id)
    return {(name, place) for name in names}
