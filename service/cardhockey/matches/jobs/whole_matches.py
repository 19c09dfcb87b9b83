"""Matches that a worker plays whole, in its own memory. A slow one can be left half played."""

import time
from collections.abc import Callable, Hashable, Mapping
from random import Random
from typing import Any, Protocol, TypeVar

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.turns import play_out, settled
from cardhockey.engine import Create, Match, Move, Seat, Step, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import Place
from cardhockey.matches.jobs import bot_turns
from cardhockey.service import Service
from cardhockey.submissions.rules.state import Budgeted

T = TypeVar("T", covariant=True)

MATCH_SECONDS = 1.0  # a match that takes longer gives way to other work
_LONGEST_SECONDS = 240  # even if nothing waits, since RQ ends a job that takes too long


class Resumable(Protocol[T]):
    @property
    def fixture(self) -> Hashable:
        """What is being played."""

    def play(self, until: float) -> T | None:
        """The outcome, or None if there is none by this time of `time.monotonic`."""

    def release(self) -> None: ...


class WholeMatch:
    """It can be left between two moves. Nothing of it is stored."""

    def __init__(
        self,
        service: Service,
        match_id: str,
        create: Create,
        budget: Budgeted,
        on_fault: Callable[[Match, Seat, BotFault], None],
        unasked: Mapping[Seat, Substitution],
    ) -> None:
        """The moves of the `unasked` seats are made for them, each for its reason."""
        self.seating = bot_turns.Seating(service, match_id, lambda: budget)
        self._service = service
        self._id = match_id
        self._bot_ids = [Place.of(occupant).bot for occupant in create.seats]
        self._steps: list[Step] = []
        bots = [
            self.seating.bot(bot, seat)
            if bot and seat not in unasked
            else _Unasked(unasked.get(seat, "stand_in"))
            for seat, bot in enumerate(self._bot_ids)
        ]
        self._playing = play_out(create, bots, on_fault)

    def play(self, until: float) -> list[Step] | None:
        """The whole match, or None if it is not over by this time of `time.monotonic`."""
        try:
            for step in self._playing:
                self._steps.append(step)
                if time.monotonic() > until and not step.match.over:
                    return None
        except BaseException:
            self.release()
            raise
        self.release()
        return list(settled(self._steps))

    def release(self) -> None:
        bot_turns.release_instances(self._service, self._id, self._bot_ids)


def play_or_keep(
    service: Service,
    task: str,
    is_wanted: Callable[[Any], bool],
    begin: Callable[[], Resumable[T]],
) -> T | None:
    """Go on with what this task left half played, if its fixture is still wanted, or else begin.

    None if it is slow and other work waits. Then this worker keeps it for the task's next turn.
    """
    kept = service.half_played
    for _, forgotten in kept.expire():
        forgotten.release()
    match = kept.pop(task, None)
    if match and not is_wanted(match.fixture):  # another worker has played it
        match.release()
        match = None
    playing: Resumable[T] = match or begin()
    ends = time.monotonic() + _LONGEST_SECONDS
    while (outcome := playing.play(time.monotonic() + MATCH_SECONDS)) is None:
        gives_way = service.due.count_waiting("background") or time.monotonic() > ends
        # Pushing another out could leave each to be begun again for ever.
        if gives_way and len(kept) < kept.maxsize:
            kept[task] = playing
            break
    return outcome


class _Unasked(Bot):
    """A seat in a walkover. Its moves are made for it, and each says why."""

    def __init__(self, reason: Substitution) -> None:
        self._reason = reason

    def choose(self, view: View, rng: Random) -> Move:
        raise BotFault(self._reason, "")
