"""What a match needs from a worker next, and when, allowing for outages."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Literal, NamedTuple

from cardhockey.commits import Outage
from cardhockey.config import DAY_MS, Config
from cardhockey.engine import Seat
from cardhockey.engine.decisions import next_to_act
from cardhockey.matches.rules.history import History

# A client takes longer to come back the longer that it was kept out, up to about this.
LONGEST_GRACE_MS = 5_000

_playing_bot = attrgetter("playing_bot")


def fair_deadline(history: History, outages: Iterable[Outage]) -> int:
    """The deadline once lost time is given back. After each outage there is time to reconnect."""
    half_a_turn = round((history.match.setup.turn_seconds or 0) * 500)
    grace = min(LONGEST_GRACE_MS, half_a_turn)
    return put_off(history.waiting_since, history.deadline or 0, outages, grace)


def put_off(since: int, until: int, outages: Iterable[Outage], longest_grace: int = 0) -> int:
    """When a wait from `since` to `until` ends, if the time of these outages does not count."""
    for start, end in sorted(outages):
        if start < until and end > since:
            grace = min(2 * (end - start), longest_grace)
            until, since = max(until + end - max(start, since), end + grace), end
    return until


class Duty(NamedTuple):
    kind: Literal["bot", "deadline", "idle", "result"]
    at: int
    seat: Seat = 0


def next_duty(history: History, config: Config) -> Duty:
    match = history.match
    idle = Duty("idle", history.idle_since + round(config.idle_days * DAY_MS))
    if match.over:
        return Duty("result", history.updated_at) if match.started else idle
    turn, first = match.turn, next_to_act(match)
    if turn is None or first is None:
        return idle
    if all(map(_playing_bot, match.places)) and history.was_taken_over(first):
        return idle  # it keeps nobody waiting, so it waits for the seat's player
    if match.places[first].playing_bot:
        return Duty("bot", history.updated_at, first)
    if match.places[turn].playing_bot:  # the dealer, who gives Skippy a moment
        return Duty("bot", history.waiting_since + round(config.skippy_seconds * 1000), turn)
    deadline = history.deadline
    if deadline and (match.setup.turn_seconds or 0) * 1000 < config.idle_days * DAY_MS:
        return Duty("deadline", deadline, turn)
    return idle


def can_wait(before: History, after: History) -> bool:
    """Whether a move leaves the next duty no sooner. A worker that comes early finds it then."""
    if has_bots(after):
        return False
    old = before.deadline
    return old is None or after.updated_at < old <= (after.deadline or 0)


def has_bots(history: History) -> bool:
    return any(map(_playing_bot, history.match.places))


def due_at(history: History, duty: Duty, now: int) -> int | None:
    """When a worker must look at the match for this duty, if ever."""
    if duty.kind == "result" and not any(place.player for place in history.match.places):
        return None  # nobody has statistics
    return now if duty.at <= history.updated_at else duty.at
