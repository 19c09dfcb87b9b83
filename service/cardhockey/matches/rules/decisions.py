"""Several commands as one: all of their events, or a refusal."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from cardhockey.bots.turns import settle
from cardhockey.engine import advance
from cardhockey.engine.commands import Command
from cardhockey.engine.state import Events
from cardhockey.matches.rules.history import History
from cardhockey.refusals import StaleVersion


class StillAt(NamedTuple):
    """Refuse the commands if play has moved on since this version."""

    version: int


MatchCommand: TypeAlias = Command | StillAt


def decide(history: History | None, commands: Sequence[MatchCommand]) -> Events:
    events: Events = ()
    match = history.match if history else None
    for command in commands:
        if not isinstance(command, StillAt):
            step = advance(match, command)
            if history and match and step.match.over:
                earlier = chain((entry.event for entry in history.entries()), events)
                step = settle(earlier, match, step)
            events, match = events + step.events, step.match
        elif history and history.has_moved_on(command.version):
            raise StaleVersion(
                f"The match is at version {history.version}, not {command.version}."
                " Read it again, then choose a move."
            )
    return events
