"""A forfeit goes only to a side that is playing.

Of two sides that never move, one reaches the limit of faults first. The other has not won: the
match is abandoned as idle, and its tournament counts that as a forfeit by both.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from cardhockey.engine import Event, Match, Step, advance, team_of
from cardhockey.engine.commands import Abandon
from cardhockey.engine.events import MoveMade


def settle(earlier: Iterable[Event], before: Match, step: Step) -> Step:
    """The step to take in place of this one, which follows `earlier` events."""
    if step.match.reason != "forfeit":
        return step
    places, moved, faulted = before.places, set(), set()
    for event in chain(earlier, step.events):
        if isinstance(event, MoveMade) and team_of(event.seat) == step.match.winner:
            # By occupant, since a house partner's moves are not the entrant's.
            if event.substitute is None:
                moved.add(places[event.seat].occupant)
            elif event.substitute != "stand_in":
                faulted.add(places[event.seat].occupant)
    return advance(before, Abandon("idle")) if faulted - moved else step


def settled(steps: Iterable[Step]) -> Iterator[Step]:
    """A whole match, with its last step settled."""
    *earlier, last = steps
    yield from earlier
    yield settle((event for step in earlier for event in step.events), earlier[-1].match, last)
