"""What a match needs from a worker next, and when."""

from typing import Literal, NamedTuple

from cardhockey.config import DAY_MS, Config
from cardhockey.engine import Seat
from cardhockey.engine.decisions import next_to_act
from cardhockey.matches.history import History


class Chore(NamedTuple):
    kind: Literal["bot", "deadline", "idle", "result"]
    at: int
    seat: Seat = 0


def next_chore(history: History, config: Config) -> Chore:
    match = history.match
    idle = Chore("idle", history.idle_since + round(config.idle_days * DAY_MS))
    if match.over:
        return Chore("result", history.updated_at) if match.started else idle
    turn, first = match.turn, next_to_act(match)
    if turn is None or first is None:
        return idle
    if match.places[first].playing_bot:
        return Chore("bot", history.updated_at, first)
    if match.places[turn].playing_bot:  # the dealer, who gives Skippy a moment
        return Chore("bot", history.waiting_since + round(config.skippy_seconds * 1000), turn)
    deadline = history.deadline
    if deadline and (match.setup.turn_seconds or 0) * 1000 < config.idle_days * DAY_MS:
        return Chore("deadline", deadline, turn)
    return idle


def due_at(history: History, chore: Chore, now: int) -> int | None:
    """When a worker must look at the match for this chore, if ever."""
    if chore.kind == "result" and not any(place.player for place in history.match.places):
        return None  # nobody has statistics
    return now if chore.at <= history.updated_at else chore.at
