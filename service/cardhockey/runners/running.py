"""A bot that is ready to take seats, whichever way it runs."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.randomness import SeededRandom
from cardhockey.bots.turns import Decision, play_out
from cardhockey.engine import Create, Event, Match, Move, Seat, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import SEATS
from cardhockey.runners.base import Answer, ProcessLost, Runner
from cardhockey.runners.sources import Source

MAX_INSTANCES = 1_024
# Each timeout or lost process holds a worker up. After this many in a row, a seat is not asked.
MAX_STRIKES = 3
_WARM_UP_STEPS = 6


class StruckOut(BotFault):
    """The bot was not asked, because of its faults earlier in the match."""


class RunningBot(ABC):
    def __init__(self, source: Source) -> None:
        self.source = source

    @abstractmethod
    def load(self) -> None:
        """Do now all that would make a first move slow. Raises `BotFault` if it does not load."""

    @abstractmethod
    def seat(self, match: Hashable) -> Bot:
        """The bot for a seat of this match."""

    def release(self, match: Hashable) -> None:  # noqa: B027
        """Let go of the instances of a match that is over."""

    def close(self) -> None:  # noqa: B027
        """End whatever was started."""


class HouseBot(RunningBot):
    """Our own bots keep no notes and make no faults, so they need no runner."""

    def load(self) -> None:
        for ruleset in RULESETS:  # an opening is enough to compile or cache what it needs
            bots = [self.seat(None) for _ in SEATS]
            list(islice(play_out(Create(ruleset=ruleset, seed="warm-up"), bots), _WARM_UP_STEPS))

    def seat(self, match: Hashable) -> Bot:
        return HOUSE_BOTS[self.source.name].make()


@dataclass(slots=True)
class _Instance:
    number: int  # the runner is told this, and not the match's id
    turns: int = 0
    strikes: int = 0
    last_fault: Substitution = "timeout"


class HostedBot(RunningBot):
    """Someone else's bot, with an instance in its runner for each seat that it holds."""

    def __init__(self, source: Source, runner: Runner) -> None:
        super().__init__(source)
        self.runner = runner
        self._lock = threading.Lock()
        self._numbers = count()
        self._instances: LRUCache[tuple[Hashable, Seat], _Instance] = LRUCache(MAX_INSTANCES)

    def load(self) -> None:
        self.runner.load()

    def seat(self, match: Hashable) -> Bot:
        return _Seated(self, match)

    def release(self, match: Hashable) -> None:
        with self._lock:
            for seat in SEATS:
                if instance := self._instances.pop((match, seat), None):
                    self.runner.drop(instance.number)

    def close(self) -> None:
        self.runner.close()

    def turns_seen(self, match: Hashable, seat: Seat) -> int:
        """How many turns the seat's instance has been asked: none if it is new or was lost."""
        instance = self._instance(match, seat)
        return instance.turns if self.runner.has(instance.number) else 0

    def ask(self, match: Hashable, view: View, rng: Random) -> Answer:
        instance = self._instance(match, view.seat)
        if instance.strikes >= MAX_STRIKES:
            why = f"It is not asked again in this match, after {MAX_STRIKES} such faults in a row."
            return Answer(StruckOut(instance.last_fault, why))
        instance.turns = instance.turns + 1 if self.runner.has(instance.number) else 1
        seed = rng.origin if isinstance(rng, SeededRandom) else rng.getrandbits(256)
        answer = self.runner.ask(instance.number, view, seed)
        fault = answer.result
        if isinstance(fault, BotFault) and (
            fault.reason == "timeout" or isinstance(fault, ProcessLost)
        ):
            instance.strikes, instance.last_fault = instance.strikes + 1, fault.reason
        else:
            instance.strikes = 0
        return answer

    def _instance(self, match: Hashable, seat: Seat) -> _Instance:
        with self._lock:
            if (match, seat) not in self._instances:
                if len(self._instances) == self._instances.maxsize:
                    self.runner.drop(self._instances.popitem()[1].number)
                self._instances[match, seat] = _Instance(next(self._numbers))
            return self._instances[match, seat]


class _Seated(Bot):
    def __init__(self, hosted: HostedBot, match: Hashable) -> None:
        self._hosted = hosted
        self._match = match

    def choose(self, view: View, rng: Random) -> Move:
        result = self._hosted.ask(self._match, view, rng).result
        if isinstance(result, BotFault):
            raise result
        return result


class PlayedMatch(NamedTuple):
    match: Match
    events: list[Event]
    decisions: list[Decision]


def play_match(
    seated: Sequence[RunningBot], ruleset: str, options: Mapping[str, bool], seed: str
) -> PlayedMatch:
    """A match that no server stores, such as one of a duel or a check."""
    south, west, north, east = (f"bot:{bot.source.id or 'unnamed'}" for bot in seated)
    lineup = (south, west, north, east)
    create = Create(ruleset=ruleset, options=options, seed=seed, scripted=True, seats=lineup)
    key = object()  # not the seed, which a mirrored match shares
    decisions: list[Decision] = []
    events: list[Event] = []
    for step in play_out(create, [bot.seat(key) for bot in seated], on_decision=decisions.append):
        events += step.events
    for bot in seated:
        bot.release(key)
    return PlayedMatch(step.match, events, decisions)
