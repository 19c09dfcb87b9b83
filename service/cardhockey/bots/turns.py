"""Asking bots for their moves, the same way in a live match, a tournament and a duel."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import rng_for
from cardhockey.engine import Create, Match, Move, Seat, Step, View, advance, legal_moves, view
from cardhockey.engine.commands import Substitute
from cardhockey.engine.decisions import next_to_act

FaultHandler = Callable[[Match, Seat, BotFault], None]


class Decision(NamedTuple):
    before: Match
    seat: Seat
    move: Move  # the substitute, after a fault
    seconds: float
    fault: BotFault | None

    @property
    def view(self) -> View:
        return view(self.before, (self.seat,))


def random_move(match: Match, seat: Seat) -> Move:
    return rng_for(match, seat).choice(legal_moves(match, seat))


def ask(
    bot: Bot, match: Match, seat: Seat, on_fault: FaultHandler | None = None
) -> Move | Substitute:
    """The bot's move, or a random one in its place if it raises `BotFault` or breaks the rules."""
    seen = view(match, (seat,))
    try:
        return seen.legal_moves[legal_index(bot.choose(seen, rng_for(match, seat)), seen)]
    except BotFault as fault:
        if on_fault:
            on_fault(match, seat, fault)
        return Substitute(random_move(match, seat), fault.reason)


def play_out(
    create: Create,
    bots: Sequence[Bot],
    on_fault: FaultHandler | None = None,
    on_decision: Callable[[Decision], None] | None = None,
) -> Iterator[Step]:
    """A whole match between four bots, command by command."""
    ask_bot = _reporting_to(on_decision) if on_decision else ask
    step = advance(None, create)
    yield step
    while (seat := next_to_act(step.match)) is not None:
        step = advance(step.match, ask_bot(bots[seat], step.match, seat, on_fault))
        yield step


def _reporting_to(on_decision: Callable[[Decision], None]) -> Callable[..., Move | Substitute]:
    """`ask`, timed and reported."""

    def ask_and_report(
        bot: Bot, match: Match, seat: Seat, on_fault: FaultHandler | None
    ) -> Move | Substitute:
        faults: list[BotFault] = []
        began = time.perf_counter()
        command = ask(bot, match, seat, lambda _match, _seat, fault: faults.append(fault))
        seconds = time.perf_counter() - began
        fault = faults[0].with_traceback(None) if faults else None
        if fault and on_fault:
            on_fault(match, seat, fault)
        move = command.move if isinstance(command, Substitute) else command
        on_decision(Decision(match, seat, move, seconds, fault))
        return command

    return ask_and_report
