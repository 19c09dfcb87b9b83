"""A bot in a child process, made to look like any other."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import count
from random import Random

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.randomness import SeededRandom
from cardhockey.engine import Move, Seat, View, view_to_json
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import SEATS
from cardhockey.runners.keeper import Keeper, ProcessLost

MAX_INSTANCES = 1_024
# Each timeout or lost process holds a worker up. After this many in a row, a seat is not asked.
MAX_STRIKES = 3


class Benched(BotFault):
    """The bot was not asked, because of its faults earlier in the match."""


@dataclass(slots=True)
class _Instance:
    key: int  # the child is told this, and not the match's id
    strikes: int = 0
    last_fault: Substitution = "timeout"


class HostedBot:
    """One bot, with an instance in its process for each seat that it holds."""

    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self._lock = threading.Lock()
        self._keys = count()
        self._instances: OrderedDict[tuple[Hashable, Seat], _Instance] = OrderedDict()
        self._forgotten: list[int] = []  # the child is told with the next request

    def seat(self, match: Hashable | None = None) -> Bot:
        """The bot for a match. Without one, for a match of its own."""
        return _Proxy(self, object() if match is None else match)

    def release(self, match: Hashable) -> None:
        with self._lock:
            for seat in SEATS:
                if instance := self._instances.pop((match, seat), None):
                    self._forgotten.append(instance.key)

    def choose(self, match: Hashable, view: View, rng: Random) -> Move:
        instance = self._instance(match, view.seat)
        if instance.strikes >= MAX_STRIKES:
            why = f"It is not asked again in this match, after {MAX_STRIKES} such faults in a row."
            raise Benched(instance.last_fault, why)
        try:
            move = self._ask(instance, view, rng)
        except BotFault as fault:
            slow = fault.reason == "timeout" or isinstance(fault, ProcessLost)
            instance.strikes = instance.strikes + 1 if slow else 0
            instance.last_fault = fault.reason
            raise
        instance.strikes = 0
        return move

    def _ask(self, instance: _Instance, view: View, rng: Random) -> Move:
        with self._lock:
            forget, self._forgotten = self._forgotten, []
        seed = rng.origin if isinstance(rng, SeededRandom) else rng.getrandbits(256)
        request = {"key": instance.key, "view": view_to_json(view), "seed": seed, "forget": forget}
        match self.keeper.ask(request):
            case {"move": int(index)} if 0 <= index < len(view.legal_moves):
                return view.legal_moves[index]
            case {"fault": "timeout" | "crash" | "illegal_move" as reason, "detail": str(detail)}:
                raise BotFault(reason, detail)
        raise BotFault("crash", "Its process sent something that is not an answer.")

    def _instance(self, match: Hashable, seat: Seat) -> _Instance:
        with self._lock:
            instance = self._instances.pop((match, seat), None) or _Instance(next(self._keys))
            self._instances[match, seat] = instance
            if len(self._instances) > MAX_INSTANCES:
                self._forgotten.append(self._instances.popitem(last=False)[1].key)
            return instance


class _Proxy(Bot):
    def __init__(self, hosted: HostedBot, match: Hashable) -> None:
        self._hosted = hosted
        self._match = match

    def choose(self, view: View, rng: Random) -> Move:
        return self._hosted.choose(self._match, view, rng)
