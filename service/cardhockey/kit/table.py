"""One match on the author's machine, with a record of each decision."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardhockey.bots.base import BotFault
from cardhockey.bots.turns import ask
from cardhockey.engine import Create, Event, Match, Move, Seat, View, advance, view
from cardhockey.engine.commands import Substitute
from cardhockey.engine.decisions import next_to_act
from cardhockey.kit.contestants import Contestant


class Decision(NamedTuple):
    before: Match
    seat: Seat
    move: Move  # the substitute, after a fault
    seconds: float
    fault: BotFault | None

    @property
    def view(self) -> View:
        return view(self.before, (self.seat,))


class Record(NamedTuple):
    match: Match
    events: list[Event]
    decisions: list[Decision]


def play(
    seated: Sequence[Contestant], ruleset: str, options: Mapping[str, bool], seed: str
) -> Record:
    south, west, north, east = (f"bot:{contestant.id}" for contestant in seated)
    lineup = (south, west, north, east)
    create = Create(ruleset=ruleset, options=options, seed=seed, scripted=True, seats=lineup)
    first, match = advance(None, create)
    events, decisions = list(first), []
    faults: list[BotFault] = []

    def note(match: Match, seat: Seat, fault: BotFault) -> None:
        faults.append(fault.with_traceback(None))

    bots = [contestant.join(seed) for contestant in seated]
    while (seat := next_to_act(match)) is not None:
        began = time.perf_counter()
        command = ask(bots[seat], match, seat, note)
        seconds = time.perf_counter() - began
        move = command.move if isinstance(command, Substitute) else command
        decisions.append(Decision(match, seat, move, seconds, faults.pop() if faults else None))
        caused, match = advance(match, command)
        events += caused
    for contestant in seated:
        contestant.leave(seed)
    return Record(match, events, decisions)
