"""What accounts' feeds are told of a match."""

from collections.abc import Iterator

from cardhockey.accounts.rules.feed import NOBODY, Kind, Notice, tell
from cardhockey.engine import Match
from cardhockey.matches.rules.history import History


def notices_of(before: History | None, after: History) -> Iterator[Notice]:
    old, new = before.match if before else None, after.match
    if old is None and new.over:
        return  # it was imported, or the server played it whole for a tournament or a ladder
    if old and old.status == new.status != "waiting":
        return
    seated = {place.player for place in new.places if place.player}
    was_invited, invited = _kept_seats(old) if old else NOBODY, _kept_seats(new)
    if source := new.setup.rematch_of:
        yield from tell(invited - was_invited, Kind.rematch_offered, after.id, source)
    else:
        yield from tell(invited - was_invited, Kind.invited, after.id)
    passed = was_invited - invited - seated
    yield from tell(passed, Kind.invitation_closed, after.id)
    creator = {new.setup.creator} if new.setup.creator else NOBODY
    if after.last.actor in passed:
        yield from tell(creator, Kind.invitation_declined, after.id, after.last.actor)
    if new.status != "waiting":
        kind = Kind.match_ended if new.over else Kind.match_started
        yield from tell(seated | creator, kind, after.id)


def _kept_seats(match: Match) -> frozenset[str]:
    """The players who can still take up an invitation."""
    return NOBODY if match.over else frozenset(p.invited for p in match.places if p.invited)
