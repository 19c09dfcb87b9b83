"""Reading what one's own bots printed in a match."""

from cardhockey.engine.events import MoveMade
from cardhockey.matches.store.attachments import Note
from cardhockey.matches.use_cases import twins
from cardhockey.refusals import MatchNotOver
from cardhockey.service import Service
from cardhockey.submissions.rules.reports import LoggedFault, LoggedTurn, SeatLog


def logs_of(service: Service, owner: str, match_id: str) -> list[SeatLog]:
    """A log for each seat in which a bot of this owner's printed something or made a fault."""
    history = twins.opened(service, match_id)
    # Before anything is looked up: even whether a bot has printed could tell of its hand.
    if not history.match.over:
        raise MatchNotOver("A log can show a hand, so it waits for the end of the match.")
    log = service.bot_logs.read(owner, history)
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
