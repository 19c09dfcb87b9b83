"""Looking back at a match: past positions, the replay file, and what one's own bots printed."""

from collections.abc import Collection
from typing import Literal

from cardhockey.engine import Replay, Seat
from cardhockey.engine.events import (
    MoveMade,
)
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.seats import SEATS
from cardhockey.ids import submission_of
from cardhockey.matches.rules.history import History
from cardhockey.matches.store.attachments import Note
from cardhockey.matches.use_cases.downloads import with_names
from cardhockey.refusals import MatchNotOver
from cardhockey.service import Service
from cardhockey.submissions.rules.reports import LoggedFault, LoggedTurn, SeatLog
from cardhockey.submissions.use_cases.access import own_among


def history_of(
    service: Service, match_id: str, reader: str | None, heard: History | None = None
) -> History:
    """A match that is to be shown, in whatever form. A follower passes what it has `heard`.

    A mirrored match stays closed for as long as its deal is still to be played in its twin. The
    whole match is closed, because its cards give the deal away as surely as its seed.
    """
    history = service.matches.get(match_id, heard)
    keep_private(service, history, reader)
    if service.reactions.awaits_twin(service, history):
        raise MatchNotOver("This match shows its deal, so it waits for the mirrored match too.")
    return history


def keep_private(service: Service, history: History, caller: str | None) -> None:
    """To a stranger a private match is not there, whether they would read it or change it."""
    setup = history.match.setup
    if setup.visibility == "private" and not history.match.seats_of(caller):
        contest = setup.ladder or setup.tournament or ""
        if not service.reactions.may_read(service, contest, caller):
            raise service.matches.missing(history.id)


def position(
    history: History, viewer: str | None, at: int | None, seat: Seat | Literal["all"] | None
) -> tuple[History, Collection[Seat]]:
    """The match at a version, and the seats whose hands this viewer gets to see there."""
    if at is not None and not 1 <= at <= history.version:
        raise Invalid("at", f"give a version from 1 to {history.version}")
    then = history.as_of(at) if at else history
    if seat is None:
        return then, then.match.seats_of(viewer)
    wanted = SEATS if seat == "all" else (seat,)
    if not history.match.over and not set(wanted) <= set(history.match.seats_of(viewer)):
        raise MatchNotOver("Others' hands are shown once the match is over. Leave `seat` out.")
    return then, wanted


def export(service: Service, match_id: str, reader: str | None) -> Replay:
    history = history_of(service, match_id, reader)
    if not history.match.over:
        raise MatchNotOver("The replay shows every hand, so it waits for the end of the match.")
    [replay] = with_names(service, [Replay(tuple(history.entries()), history.id)])
    return replay


def logs_of(service: Service, reader: str, match_id: str) -> list[SeatLog]:
    """A log for each seat in which a bot of the reader's or their team's printed or faulted."""
    history = history_of(service, match_id, reader)
    # Before anything is looked up: even whether a bot has printed could tell of its hand.
    if not history.match.over:
        raise MatchNotOver("A log can show a hand, so it waits for the end of the match.")
    seated = filter(None, (submission_of(place.bot) for place in history.match.places))
    bots = list(filter(None, map(service.submissions.load, set(seated))))
    log = service.bot_logs.read(reader, history)
    for shared in (each for each in own_among(service, reader, bots) if each.owner != reader):
        theirs = service.bot_logs.read(shared.owner, history)
        log.notes.extend(note for note in theirs.notes if note.submission == shared.id)
        log.truncated.update(theirs.truncated)
    # A bot may have been asked for a move that was never made, because someone got in first.
    moves = {(e.seat, v - 1) for v, _, e in history.entries() if isinstance(e, MoveMade)}
    seats: dict[tuple[int, str], list[Note]] = {}
    for note in sorted(log.notes, key=lambda note: note[:2]):
        if note[:2] in moves:
            seats.setdefault((note.seat, note.submission), []).append(note)
    names = service.submissions.names({submission for _, submission in seats})
    return [
        SeatLog(seat, submission, names.get(submission, ""), _turns(notes), seat in log.truncated)
        for (seat, submission), notes in seats.items()
    ]


def _turns(notes: list[Note]) -> tuple[LoggedTurn, ...]:
    output = {note.version: note.said for note in notes if isinstance(note.said, str)}
    faults = {note.version: note.said for note in notes if isinstance(note.said, LoggedFault)}
    versions = sorted({*output, *faults})
    return tuple(LoggedTurn(each, output.get(each, ""), faults.get(each)) for each in versions)
