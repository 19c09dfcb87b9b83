"""Several commands as one: all of their events, or a refusal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from cardhockey.engine import Event, Match, Step, advance, team_of
from cardhockey.engine.commands import Abandon, Command
from cardhockey.engine.events import MoveMade
from cardhockey.engine.seats import SEATS
from cardhockey.engine.state import Events
from cardhockey.matches.rules.history import History
from cardhockey.refusals import StaleVersion


def settle(earlier: Iterable[Event], before: Match, step: Step) -> Step:
    """The step to take in place of this one, which follows `earlier` events."""
    if step.match.reason != "forfeit":
        return step
    # The entrants hold seats 0 and 1, and their partners' too unless a house bot does.
    seats = before.setup.seats
    held = SEATS if seats[:2] == seats[2:] else SEATS[:2]
    own = [seat for seat in held if team_of(seat) == step.match.winner]
    turns = {
        event.substitute
        for event in chain(earlier, step.events)
        if isinstance(event, MoveMade) and event.seat in own
    }
    missed_all = turns and turns.isdisjoint({None, "stand_in"})
    return advance(before, Abandon("idle")) if missed_all else step


def settled(steps: Iterable[Step]) -> Iterator[Step]:
    """A whole match, with its last step settled."""
    *earlier, last = steps
    yield from earlier
    yield settle((event for step in earlier for event in step.events), earlier[-1].match, last)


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
