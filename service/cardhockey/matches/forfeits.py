"""A forfeit goes only to a side that is playing.

Of two sides that never move, one reaches the limit of faults first. The other has not won: the
match is abandoned as idle, and its tournament counts that as a forfeit by both.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from cardhockey.engine import Event, Match, Step, advance, team_of
from cardhockey.engine.commands import Abandon
from cardhockey.engine.events import MoveMade
from cardhockey.engine.seats import SEATS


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
