"""A player's move. The seat is checked first, then whether it is a resend, then the rules.

In a tournament, each remote player has a house bot as partner, and waking a worker costs several
times as much as the move of `random`, `greedy` or `counter`. So the API process that takes a
player's move also makes those bots' moves that follow it. They are in the due set meanwhile, and a
worker makes them if the process dies.
"""

from __future__ import annotations  # or those of nested functions are built at each move

import queue
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from cardhockey import thread_pool
from cardhockey.accounts.rules.players import Caller
from cardhockey.bots.turns import random_move
from cardhockey.commits import Change
from cardhockey.engine import Seat
from cardhockey.engine.commands import Substitute, Substitution
from cardhockey.matches.jobs import duties
from cardhockey.matches.rules.agenda import has_bots
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.moves import (
    Intent,
    MatchCommand,
    command_id,
    commands_for,
    commands_for_fault,
    fault_id,
    move_meant,
    seat_at_fault,
)
from cardhockey.matches.use_cases.replays import keep_private
from cardhockey.service import Service
from cardhockey.store.batches import Order
from cardhockey.store.repository import Request

Outcome: TypeAlias = Change[History] | Exception
Done: TypeAlias = Callable[[Outcome], None]  # it must not block


def make_move(service: Service, caller: Caller, match_id: str, intent: Intent) -> Change[History]:
    outcomes: queue.SimpleQueue[Outcome] = queue.SimpleQueue()
    submit_move(service, caller, match_id, intent, outcomes.put)
    if isinstance(outcome := outcomes.get(), Exception):
        raise outcome
    return outcome


def submit_move(
    service: Service, caller: Caller, match_id: str, intent: Intent, done: Done
) -> None:
    """Have the move made in the next batch."""
    player, version = caller.player, intent.version

    def plan(history: History) -> Request[MatchCommand]:
        keep_private(service, history, player)
        move = move_meant(history, player, intent)
        same_id = None if version is None else command_id(match_id, player, version, move)
        return Request(commands_for(history.match, move, version), str(move.seat), same_id)

    def finish(outcome: Outcome) -> None:
        if isinstance(outcome, Exception) or outcome.repeated:
            done(outcome)
        elif outcome.state.match.over or has_bots(outcome.state):
            thread_pool.start(partial(follow_up, outcome))
        else:
            done(outcome)  # play waits for a person

    def follow_up(change: Change[History]) -> None:
        try:
            duties.follow_move(service, change.state)
        finally:
            done(change)

    service.matches.moves.submit(Order(match_id, plan, caller.claim, version, finish))


def report_fault(
    service: Service,
    caller: Caller,
    match_id: str,
    reason: Substitution,
    version: int,
    seat: Seat | None,
) -> Change[History]:
    """Make the random move that a hosted bot with this fault would have had made for it."""

    def plan(history: History) -> Request[MatchCommand]:
        keep_private(service, history, caller.player)
        seen = history.as_of(version).match
        at_fault = seat_at_fault(history, seen, caller.player, seat)
        made = Substitute(random_move(seen, at_fault), reason)
        same_id = fault_id(match_id, caller.player, version, made)
        return Request(commands_for_fault(history, made, version), str(at_fault), same_id)

    return service.matches.change(match_id, plan, caller.claim, seen=version)
