"""Asking a bot its turns of a match that was played elsewhere, to see that the moves agree."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import Decision, ask
from cardhockey.engine import Step, decide
from cardhockey.engine.events import MoveMade
from cardhockey.runners.check import describe_position
from cardhockey.runners.running import RunningBot


class Repetition(NamedTuple):
    agreed: int  # moves, up to the first difference
    difference: str | None = None


def guests_in(steps: Sequence[Step]) -> set[str]:
    """The entrants of a match that are bots, other than the house's."""
    bots = {place.bot for place in steps[-1].match.places}
    return {f"bot:{bot}" for bot in bots if bot and bot not in HOUSE_BOTS}


def repeat(bot: RunningBot, steps: Sequence[Step], entrant: str) -> Repetition:
    """Put `bot` in each of the entrant's seats. A fault agrees with a fault of the same kind."""
    key, agreed = object(), 0
    decisions: list[Decision] = []
    try:
        for (_, before), (events, _) in pairwise(steps):
            made = events[0]
            if not isinstance(made, MoveMade) or f"bot:{before.places[made.seat].bot}" != entrant:
                continue
            move = ask(bot.seat(key), before, made.seat, on_decision=decisions.append)
            if decide(before, move)[0] != made:
                return Repetition(agreed, _difference(made, decisions[-1]))
            agreed += 1
    finally:
        bot.release(key)
    return Repetition(agreed)


def _difference(made: MoveMade, now: Decision) -> str:
    there = f"a fault ({made.substitute})" if made.substitute else repr(made.move())
    here = f"a fault ({now.fault.reason})" if now.fault else repr(now.move)
    lines = [f"Event {now.before.version + 1} was {there}, but here it is {here}."]
    lines += [now.fault.detail] if now.fault else []
    return "\n".join([*lines, "", describe_position(now.view)])
