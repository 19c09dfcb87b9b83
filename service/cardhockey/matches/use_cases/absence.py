"""When a table has waited long enough for someone, and what the others may then do about it.

A bot can be sent away again, so it may be sent in early. Ending a match could cost someone a win,
so that takes longer, and is never done to a player who is there.
"""

import math
from dataclasses import replace

from cardhockey.engine import Seat
from cardhockey.matches.replies import Absence
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import owners_of
from cardhockey.matches.use_cases.replays import history_of
from cardhockey.refusals import SeatNotAbsent
from cardhockey.service import Service
from cardhockey.store.outages import up_since

LONG_WAIT = 4  # times `absent_seconds`


def in_match(service: Service, match_id: str, viewer: str) -> Absence:
    """To ask is also to say that one is at the table."""
    history = history_of(service, match_id, viewer)
    if not history.match.over and viewer in owners_of(history.match):
        service.presence.note(_at_table(viewer, history))
    return judge(service, history, viewer)


def judge(service: Service, history: History, viewer: str) -> Absence:
    match, short = history.match, service.config.absent_seconds
    long, hosting = LONG_WAIT * short, viewer == match.setup.creator
    seated, nobody = bool(match.seats_of(viewer)), Absence(short, long)
    if match.over or match.setup.tournament:
        return nobody
    if match.turn is None:
        host = match.setup.creator or ""
        gone = (
            seated and not hosting and _unseen(service, history, host, history.created_at) >= long
        )
        return Absence(long, long, host, None, gone, gone)

    place = match.places[match.turn]
    if place.playing_bot or not place.player:
        return nobody
    awaited = Absence(short, long, place.player, match.turn)
    if viewer == place.player:
        return awaited
    if match.setup.turn_seconds:  # the clock sends in a bot by itself
        return replace(awaited, may_send_bot=hosting and place.misses > 0)
    waited = _seconds_up(service, history.waiting_since)
    unseen = _unseen(service, history, place.player, history.waiting_since)
    return replace(
        awaited,
        may_send_bot=waited >= short if hosting else seated and (unseen >= short or waited >= long),
        may_end=seated and unseen >= long,
    )


def check_absent(service: Service, history: History, seat: Seat) -> None:
    """Otherwise a creator could have a weak bot play for an opponent who is right there."""
    match, patience = history.match, service.config.absent_seconds
    if match.setup.turn_seconds:
        if not match.places[seat].misses:
            raise SeatNotAbsent(f"Seat {seat} is absent once it misses a deadline. Wait for that.")
    elif match.turn != seat:
        raise SeatNotAbsent(f"Play is not waiting for seat {seat}. Wait for its turn.")
    elif (left := patience - _seconds_up(service, history.waiting_since)) > 0:
        raise SeatNotAbsent(
            f"A seat is absent after {patience:g} s without a move. Wait {math.ceil(left)} s more."
        )


def _unseen(service: Service, history: History, player: str, since: int) -> float:
    """Of a client that never says that it is at the table, any request counts."""
    here, anywhere = service.presence.last_seen([_at_table(player, history), player])
    return _seconds_up(service, max(since, here or anywhere or 0))


def _at_table(player: str, history: History) -> str:
    return f"{player}:{history.id}"


def _seconds_up(service: Service, since: int) -> float:
    """Nobody is absent for a time in which they could not have reached the server."""
    return (service.now() - max(since, up_since(service.db) or 0)) / 1000
