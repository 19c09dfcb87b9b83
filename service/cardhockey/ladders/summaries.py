"""What lists say of a ladder, and which lists it is in."""

from dataclasses import dataclass

from cardhockey.engine.commands import Visibility
from cardhockey.ladders.state import Ladder
from cardhockey.paging import Listing, position
from cardhockey.tournaments.terms import Registration


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    id: str
    name: str
    ruleset: str
    registration: Registration
    visibility: Visibility
    organiser: str
    member_count: int
    final: str | None
    created_at: int
    closes_at: int | None
    closed_at: int | None

    @classmethod
    def of(cls, ladder: Ladder) -> "Summary":
        return cls(
            id=ladder.id,
            name=ladder.terms.name,
            ruleset=ladder.terms.ruleset,
            registration=ladder.terms.registration,
            visibility=ladder.terms.visibility,
            organiser=ladder.organiser,
            member_count=sum(each.status == "entered" for each in ladder.members.values()),
            final=ladder.final,
            created_at=ladder.created_at,
            closes_at=ladder.terms.closes_at,
            closed_at=ladder.closed_at,
        )


def listings_of(ladder: Ladder) -> set[Listing]:
    """The lists are `public`, `of:PLAYER`, `open:ORGANISER`, `open`, `closed` and `provisional`.

    It is also in `needs:BOT` for each version that is current or may become so. That lasts beyond
    the close, because the staff grade their source, until they erase the member.
    """
    if ladder.deleted:
        return set()
    present = {who: each for who, each in ladder.members.items() if each.status != "withdrawn"}
    players = ladder.organiser, *ladder.assistants, *(who.partition(":")[2] for who in present)
    current = [each.bot for who, each in ladder.current.items() if not present[who].erased]
    pending = [each.bot for member in present.values() for each in member.pending]
    names = {f"of:{player}" for player in players}
    names |= {f"needs:{bot.removeprefix('bot:')}" for bot in current + pending}
    names |= {"public"} if ladder.terms.visibility == "public" else set()
    names |= {"closed"} if ladder.closed_at else {"open", f"open:{ladder.organiser}"}
    names |= {"provisional"} if any(map(ladder.is_provisional, current)) else set()
    place = position(ladder.created_at, ladder.id)
    return {(name, place) for name in names}
