"""What lists and feeds say of a ladder."""

from collections.abc import Iterator

from cardhockey.accounts.rules.feed import NOBODY, Kind, Notice, tell
from cardhockey.contests.rules.members import Registration, players_with
from cardhockey.contests.rules.state import played_by
from cardhockey.engine.commands import Visibility
from cardhockey.ids import submission_of
from cardhockey.ladders.rules.events import PairsPlayed
from cardhockey.ladders.rules.state import Ladder
from cardhockey.paging import Listing, position
from cardhockey.replies import Model


class Facts(Model):
    """What is shown just as a list keeps it."""

    id: str
    name: str
    ruleset: str
    registration: Registration
    visibility: Visibility
    organiser: str
    member_count: int
    final: str | None


class Summary(Facts):
    created_at: int
    closes_at: int | None
    closed_at: int | None


def summary_of(ladder: Ladder) -> Summary:
    return Summary(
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

    It is also in `needs:BOT` for each baseline and each version that is current or may become so.
    That lasts beyond the close, because the staff grade the source, until they erase the member.
    It stays in `played_by` each version that has played.
    """
    if ladder.deleted:
        return set()
    present = {who: each for who, each in ladder.members.items() if each.status != "withdrawn"}
    players = *ladder.staff.players, *players_with(ladder.statuses, "invited", "entered")
    current = [each.bot for who, each in ladder.current.items() if not present[who].erased]
    pending = [each.bot for member in present.values() for each in member.pending]
    baselines = list(filter(submission_of, ladder.baselines))
    names = {f"of:{player}" for player in players}
    names |= {f"needs:{bot.removeprefix('bot:')}" for bot in current + pending + baselines}
    names |= {"public"} if ladder.terms.visibility == "public" else set()
    names |= {"closed"} if ladder.closed_at else {"open", f"open:{ladder.organiser}"}
    names |= {"provisional"} if any(map(ladder.is_provisional, current)) else set()
    names |= set(map(played_by, filter(submission_of, ladder.records)))
    place = position(ladder.created_at, ladder.id)
    return {(name, place) for name in names}


def notices_of(before: Ladder | None, after: Ladder) -> Iterator[Notice]:
    if before and isinstance(after.last.events[0], PairsPlayed):
        yield from _settled(before, after)
        return
    if before and _is_closed(before):
        return
    was_invited, was_in = _on_ladder(before) if before else (NOBODY, NOBODY)
    invited, now_in = _on_ladder(after)
    yield from tell(invited - was_invited, Kind.ladder_invited, after.id)
    yield from tell(was_invited - invited - now_in, Kind.ladder_invitation_closed, after.id)
    yield from tell(now_in - was_in, Kind.ladder_started, after.id)
    if _is_closed(after):
        yield from tell(now_in, Kind.ladder_ended, after.id)


def _is_closed(ladder: Ladder) -> bool:
    return ladder.closed_at is not None or ladder.deleted


def _on_ladder(ladder: Ladder) -> tuple[frozenset[str], frozenset[str]]:
    """Those who are invited, and those who take part or run it."""
    statuses = ladder.statuses
    invited = NOBODY if _is_closed(ladder) else players_with(statuses, "invited")
    return invited, players_with(statuses, "entered") | {ladder.organiser, *ladder.assistants}


def _settled(old: Ladder, new: Ladder) -> Iterator[Notice]:
    """A version's count of pairs only grows, so it settles once."""
    pairs = (p for event in new.last.events if isinstance(event, PairsPlayed) for p in event.pairs)
    played = {bot for pair in pairs for bot in (pair.first, pair.second)}
    settled = {bot for bot in played if old.is_provisional(bot) and not new.is_provisional(bot)}
    for who, member in new.members.items() if settled else ():
        for version in member.versions:
            if version.bot in settled:
                owners = (
                    it.removeprefix("player:") for it in new.enrolled.students_of(who) or [who]
                )
                yield from tell(owners, Kind.rating_settled, new.id, version.submission)
