"""What lists say of a tournament, and which lists it is in."""

from dataclasses import dataclass

from cardhockey.engine.commands import Visibility
from cardhockey.tournaments.formats import total_of
from cardhockey.tournaments.state import Status, Tournament
from cardhockey.tournaments.terms import FormatId, Registration


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing:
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
    def of(cls, tournament_id: str, created_at: int, t: Tournament) -> "Listing":
        return cls(
            id=tournament_id,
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
            created_at=created_at,
            starts_at=t.terms.starts_at,
        )
