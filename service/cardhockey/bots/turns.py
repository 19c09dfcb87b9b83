"""Asking bots for their moves, the same way everywhere, and going back through a match's turns."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import rng_for
from cardhockey.engine import (
    Create,
    Event,
    Match,
    Move,
    Seat,
    Step,
    View,
    advance,
    evolve,
    legal_moves,
    team_of,
    view,
)
from cardhockey.engine.commands import Abandon, Substitute
from cardhockey.engine.decisions import next_to_act
from cardhockey.engine.events import CardPlayed, MoveMade
from cardhockey.engine.seats import SEATS


class Decision(NamedTuple):
    before: Match
    seat: Seat
    move: Move  # the substitute, after a fault
    seconds: float
    fault: BotFault | None

    @property
    def view(self) -> View:
        return view(self.before, (self.seat,))


FaultHandler = Callable[[Match, Seat, BotFault], None]
DecisionHandler = Callable[[Decision], None]


def random_move(match: Match, seat: Seat) -> Move:
    return rng_for(match, seat).choice(legal_moves(match, seat))


def ask(
    bot: Bot,
    match: Match,
    seat: Seat,
    on_fault: FaultHandler | None = None,
    on_decision: DecisionHandler | None = None,
) -> Move | Substitute:
    """The bot's move, or a random one in its place if it raises `BotFault` or breaks the rules."""
    began = time.perf_counter() if on_decision else 0.0
    seen, fault = view(match, (seat,)), None
    try:
        move = seen.legal_moves[legal_index(bot.choose(seen, rng_for(match, seat)), seen)]
    except BotFault as error:
        move, fault = random_move(match, seat), error.with_traceback(None)
        if on_fault:
            on_fault(match, seat, fault)
    if on_decision:
        on_decision(Decision(match, seat, move, time.perf_counter() - began, fault))
    return Substitute(move, fault.reason) if fault else move


def play_out(
    create: Create,
    bots: Sequence[Bot],
    on_fault: FaultHandler | None = None,
    on_decision: DecisionHandler | None = None,
) -> Iterator[Step]:
    """A whole match between four bots, command by command."""
    step = advance(None, create)
    yield step
    while (seat := next_to_act(step.match)) is not None:
        step = advance(step.match, ask(bots[seat], step.match, seat, on_fault, on_decision))
        yield step


def settle(earlier: Iterable[Event], before: Match, step: Step) -> Step:
    """The step to take in place of this one, which follows `earlier` events.

    A forfeit goes only to a side that is playing. Otherwise the match is abandoned as idle, and its
    tournament counts that as a forfeit by both.
    """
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


class CardTurn(NamedTuple):
    """A card, and the match just before it."""

    before: Match
    play: CardPlayed

    @property
    def version(self) -> int:
        return self.before.version + 1

    @property
    def view(self) -> View:
        """All that the seat could see."""
        return view(self.before, (self.play.seat,))

    def rng(self) -> Random:
        # Not seeded from the match: the same position then gets the same verdict in every match.
        return Random(self.before.cards_played)


def turns_of(events: Sequence[Event]) -> Iterator[CardTurn]:
    match: Match | None = None
    for event in events:
        if match and isinstance(event, CardPlayed):
            yield CardTurn(match, event)
        match = evolve(match, event)
