"""The notices that a commit causes, found by comparing the states before and after it."""

from collections.abc import Iterable, Iterator, Mapping

from cardhockey.engine import Match
from cardhockey.feed.notices import Kind, Notice
from cardhockey.ladders.events import PairsPlayed
from cardhockey.ladders.state import Ladder
from cardhockey.matches.history import History
from cardhockey.submissions.state import Submission
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.terms import Entrant, is_player

_NOBODY: frozenset[str] = frozenset()


def in_match(before: History | None, after: History) -> Iterator[Notice]:
    old, new = before.match if before else None, after.match
    if old is None and new.over:
        return  # it was imported, or the server played it whole for a tournament or a ladder
    if old and old.status == new.status != "waiting":
        return
    seated = {place.player for place in new.places if place.player}
    was_invited, invited = _kept_seats(old) if old else _NOBODY, _kept_seats(new)
    if source := new.setup.rematch_of:
        yield from _tell(invited - was_invited, Kind.rematch_offered, after.id, source)
    else:
        yield from _tell(invited - was_invited, Kind.invited, after.id)
    passed = was_invited - invited - seated
    yield from _tell(passed, Kind.invitation_closed, after.id)
    creator = {new.setup.creator} if new.setup.creator else _NOBODY
    if after.last.actor in passed:
        yield from _tell(creator, Kind.invitation_declined, after.id, after.last.actor)
    if new.status != "waiting":
        kind = Kind.match_ended if new.over else Kind.match_started
        yield from _tell(seated | creator, kind, after.id)


def in_tournament(id_: str, old: Tournament | None, new: Tournament) -> Iterator[Notice]:
    ended, had_ended = _has_ended(new), old is not None and _has_ended(old)
    if old and old.started and ended == had_ended and old.entries == new.entries:
        return  # as for nearly every commit, which only starts or counts matches
    was_invited = _players(old.entries, "invited") if old and not had_ended else _NOBODY
    invited = _NOBODY if ended else _players(new.entries, "invited")
    concerned = _concerned(new)
    yield from _tell(invited - was_invited, Kind.tournament_invited, id_)
    yield from _tell(was_invited - invited - concerned, Kind.tournament_invitation_closed, id_)
    if new.started:  # for a late entrant, it starts when they enter
        told = _concerned(old) if old and old.started else _NOBODY
        yield from _tell(concerned - told, Kind.tournament_started, id_)
    if ended != had_ended:
        kind = Kind.tournament_ended if ended else Kind.tournament_reopened
        yield from _tell(concerned, kind, id_)


def in_ladder(old: Ladder | None, new: Ladder) -> Iterator[Notice]:
    if old and isinstance(new.last.events[0], PairsPlayed):
        yield from _settled(old, new)
        return
    if old and _is_closed(old):
        return
    was_invited, was_in = _on_ladder(old) if old else (_NOBODY, _NOBODY)
    invited, now_in = _on_ladder(new)
    yield from _tell(invited - was_invited, Kind.ladder_invited, new.id)
    yield from _tell(was_invited - invited - now_in, Kind.ladder_invitation_closed, new.id)
    yield from _tell(now_in - was_in, Kind.ladder_started, new.id)
    if _is_closed(new):
        yield from _tell(now_in, Kind.ladder_ended, new.id)


def in_submission(old: Submission | None, new: Submission) -> Iterator[Notice]:
    if old and old.awaits_check and new.status != "checking":
        kind = Kind.submission_accepted if new.status == "accepted" else Kind.submission_rejected
        yield from _tell({new.owner}, kind, new.id)


def _tell(readers: Iterable[str], kind: Kind, *ids: str) -> Iterator[Notice]:
    return (Notice(kind, ids, reader) for reader in readers)


def _kept_seats(match: Match) -> frozenset[str]:
    """The players who can still take up an invitation."""
    return _NOBODY if match.over else frozenset(p.invited for p in match.places if p.invited)


def _players(statuses: Mapping[Entrant, str], *wanted: str) -> frozenset[str]:
    chosen = (who for who, status in statuses.items() if status in wanted and is_player(who))
    return frozenset(who.removeprefix("player:") for who in chosen)


def _concerned(t: Tournament) -> frozenset[str]:
    return _players(t.entries, "entered", "withdrawn", "left_out") | {t.organiser}


def _has_ended(t: Tournament) -> bool:
    return t.over or t.deleted


def _is_closed(ladder: Ladder) -> bool:
    return ladder.closed_at is not None or ladder.deleted


def _on_ladder(ladder: Ladder) -> tuple[frozenset[str], frozenset[str]]:
    """Those who are invited, and those who take part or run it."""
    statuses = {who: member.status for who, member in ladder.members.items()}
    invited = _NOBODY if _is_closed(ladder) else _players(statuses, "invited")
    return invited, _players(statuses, "entered") | {ladder.organiser, *ladder.assistants}


def _settled(old: Ladder, new: Ladder) -> Iterator[Notice]:
    """A version's count of pairs only grows, so it settles once."""
    pairs = (p for event in new.last.events if isinstance(event, PairsPlayed) for p in event.pairs)
    played = {bot for pair in pairs for bot in (pair.first, pair.second)}
    settled = {bot for bot in played if old.is_provisional(bot) and not new.is_provisional(bot)}
    for who, member in new.members.items() if settled else ():
        for version in member.versions:
            if version.bot in settled:
                owner = who.removeprefix("player:")
                yield Notice(Kind.rating_settled, (new.id, version.submission), owner)
