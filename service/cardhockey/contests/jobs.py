"""Playing a contest's matches whole, on every background worker, with slow bots kept apart.

The matches are dealt out in *shares*: two for each worker, one of quick matches and one of slow.
Each share is a task. A quick one gives up a match that goes on too long, and marks the bot that
took most of the time. That bot's matches belong to the slow shares from then on.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.house import QUICK_BOTS
from cardhockey.bots.turns import FaultHandler, play_out, settled
from cardhockey.contests.rules.costs import Cost, Costs
from cardhockey.engine import Create, Move, Seat, Step, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.decisions import next_to_act
from cardhockey.engine.seats import Place
from cardhockey.matches.jobs.bot_turns import Seating, release_instances
from cardhockey.service import Service
from cardhockey.store.due import Task
from cardhockey.submissions.rules.state import Budgeted

SLOW_SECONDS = 1.0  # for one match, apart from loading its bots
RECHECK_MS = 500  # workers come and go, and a share may be ending just as it is found at work
_MOVES_A_SEAT = 39  # in a usual match


def count_workers(service: Service) -> int:
    """That one contest may keep busy."""
    alive = max(service.due.count_workers("background"), 1)
    return service.config.tournament_workers or alive


class Share(NamedTuple):
    contest: str
    number: int
    of: int
    slow: bool

    @classmethod
    def named(cls, task_id: str, shares: int) -> "Share":
        contest, number, lane = task_id.split("/")
        return cls(contest, int(number), shares, lane == "slow")

    def task(self, kind: str, owner: str) -> Task:
        task_id = f"{self.contest}/{self.number}/{'slow' if self.slow else 'quick'}"
        return Task(kind, task_id, "slow" if self.slow else "background", owner)


def set_to_work(
    service: Service, kind: str, owner: str, first: Share, has_work: Callable[[Share], object]
) -> bool:
    """Give a task to each share that needs one. Returns whether any has one."""
    at_work = False
    for share in (first._replace(number=n, slow=s) for s in (False, True) for n in range(first.of)):
        # To schedule one that is running would have another worker play the same matches.
        if service.due.holds(task := share.task(kind, owner)):
            at_work = True
        elif has_work(share):
            service.due.schedule(task, service.now())
            at_work = True
    return at_work


class Played(NamedTuple):
    steps: list[Step]
    seating: Seating  # which holds what the bots printed


class Sitting:
    """A share's turn at a worker. It stores no match, only what the bots have cost."""

    def __init__(self, service: Service, share: Share, budget: Budgeted, seconds: float) -> None:
        self._service, self._share, self._budget = service, share, budget
        self._ends = time.monotonic() + seconds
        self._seconds: dict[str, float] = defaultdict(float)
        self._seats: dict[str, float] = defaultdict(float)
        self._slow: set[str] = set()

    @property
    def is_over(self) -> bool:
        return time.monotonic() > self._ends

    def play(
        self,
        match_id: str,
        create: Create,
        on_fault: FaultHandler,
        unasked: Mapping[Seat, Substitution],
    ) -> Played | None:
        """None if it was given up. The moves of the `unasked` seats are made for them."""
        seating = Seating(self._service, match_id, lambda: self._budget)
        bot_ids = [Place.of(occupant).bot for occupant in create.seats]
        bots = [
            seating.bot(bot, seat)
            if bot and seat not in unasked
            else _Unasked(unasked.get(seat, "stand_in"))
            for seat, bot in enumerate(bot_ids)
        ]
        try:
            steps = self._timed(create, bots, on_fault)
        finally:
            release_instances(self._service, match_id, bot_ids)
        return Played(list(settled(steps)), seating) if steps[-1].match.over else None

    def note_costs(self, contest: str) -> None:
        measured = {bot: Cost(self._seconds[bot], seats) for bot, seats in self._seats.items()}
        self._service.costs.add(contest, Costs(measured, self._slow))

    def _timed(self, create: Create, bots: list[Bot], on_fault: FaultHandler) -> list[Step]:
        playing = play_out(create, bots, on_fault)
        steps, moves, thought = [next(playing)], Counter[Seat](), defaultdict[str, float](float)
        while (seat := next_to_act(steps[-1].match)) is not None and self._service.give_way():
            began, bot = time.monotonic(), create.seats[seat]
            steps.append(next(playing))
            self._seconds[bot] += (seconds := time.monotonic() - began)
            thought[bot] += seconds if moves[seat] else 0
            moves[seat] += 1
            if not self._share.slow and sum(thought.values()) > SLOW_SECONDS:
                slowest = max(thought, key=thought.__getitem__)
                if Place.of(slowest).bot not in QUICK_BOTS:  # or else the machine stalled
                    self._slow.add(slowest)
                    break
        for seat, made in moves.items():
            self._seats[create.seats[seat]] += 1 if steps[-1].match.over else made / _MOVES_A_SEAT
        return steps


class _Unasked(Bot):
    """A seat in a walkover. Its moves are made for it, and each says why."""

    def __init__(self, reason: Substitution) -> None:
        self._reason = reason

    def choose(self, view: View, rng: Random) -> Move:
        raise BotFault(self._reason, "")
