"""Asking bots for their moves, the same way in a live match, a tournament and a duel."""

from collections.abc import Callable, Iterator, Sequence

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import rng_for
from cardhockey.engine import Create, Match, Move, Seat, Step, advance, legal_moves, view
from cardhockey.engine.commands import Substitute
from cardhockey.engine.decisions import next_to_act

FaultHandler = Callable[[Match, Seat, BotFault], None]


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
    create: Create, bots: Sequence[Bot], on_fault: FaultHandler | None = None
) -> Iterator[Step]:
    """A whole match between four bots, command by command."""
    step = advance(None, create)
    yield step
    while (seat := next_to_act(step.match)) is not None:
        step = advance(step.match, ask(bots[seat], step.match, seat, on_fault))
        yield step
