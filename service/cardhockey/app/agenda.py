"""What a match needs from a worker next, and when."""

from typing import Literal, NamedTuple

from cardhockey.app.service import DAY_MS
from cardhockey.bots.turns import next_to_act
from cardhockey.config import Config
from cardhockey.engine import Seat
from cardhockey.store.due import Task
from cardhockey.store.history import History


class Chore(NamedTuple):
    kind: Literal["bot", "deadline", "idle", "result"]
    at: int
    seat: Seat = 0


def next_chore(history: History, config: Config) -> Chore:
    match = history.match
    touched = max(history.updated_at, history.created_at)  # an import's events are older than it
    idle = Chore("idle", touched + round(config.idle_days * DAY_MS))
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
    return Chore("deadline", deadline, turn) if deadline and deadline < idle.at else idle


def due_after(history: History, config: Config, now: int) -> dict[Task, int | None]:
    """The changes to the due set that go with an append."""
    match, chore = history.match, next_chore(history, config)
    at: int | None = now if chore.at <= history.updated_at else chore.at
    if chore.kind == "result" and not any(place.player for place in match.places):
        at = None  # nobody has statistics
    # Nobody waits for a turn in a match of bots alone, so it must not hold up those who do.
    unattended = all(place.playing_bot for place in match.places)
    return {Task("match", history.id, "background" if unattended else "live"): at}
