"""A bot that is ready to take seats, whichever way it runs."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.randomness import SeededRandom
from cardhockey.bots.turns import Decision, play_out, settled
from cardhockey.engine import Create, Event, Match, Move, Seat, Step, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import SEATS
from cardhockey.runners.base import Answer, Killed, ProcessLost, Runner
from cardhockey.runners.past import (
    MAX_STRIKES,
    Past,
    Question,
    Turn,
    ends_instance,
    of_current_instance,
    strikeout,
)
from cardhockey.runners.sources import Source

MAX_INSTANCES = 1_024
# Outside the sandbox a bot can kill itself, so a move that is killed this often is its fault.
MAX_KILLS = 5
_WARM_UP_STEPS = 6

# Hears of each answer, with its output and fuel. It is not told of turns that are caught up on.
Listener: TypeAlias = Callable[[View, Answer], None]


class StruckOut(BotFault):
    """The bot was not asked, because of its faults earlier in the match."""


@dataclass(eq=False)
class HouseBot:
    """Our own bots keep no notes and make no faults, so they need no runner."""

    source: Source

    def load(self) -> None:
        """Do now all that would make a first move slow."""
        for ruleset in RULESETS:  # an opening is enough to compile or cache what it needs
            bots = [self.seat(None) for _ in SEATS]
            list(islice(play_out(Create(ruleset=ruleset, seed="warm-up"), bots), _WARM_UP_STEPS))

    def seat(
        self, match: Hashable, past: Past | None = None, listener: Listener | None = None
    ) -> Bot:
        return HOUSE_BOTS[self.source.name].make()

    def release(self, match: Hashable) -> None: ...
    def close(self) -> None: ...


@dataclass(slots=True)
class _Instance:
    number: int  # the runner is told this, and not the match's id
    seen: list[int] = field(default_factory=list)  # the versions that it has been asked at
    lost_at: set[int] = field(default_factory=set)  # those at which the seat lost the process
    remembered: Past = field(default_factory=Past)  # used when no past is given


class HostedBot:
    """Someone else's bot, with an instance in its runner for each seat that it holds.

    Before an instance is asked for a move, it has been asked each of its seat's turns since the
    last crash or timeout, once and in order, whichever process played them.
    """

    def __init__(self, source: Source, runner: Runner) -> None:
        self.source = source
        self.runner = runner
        self._lock = threading.Lock()
        self._numbers = count()
        self._instances: LRUCache[tuple[Hashable, Seat], _Instance] = LRUCache(MAX_INSTANCES)

    def load(self) -> None:
        """Raises `BotFault` if it does not load."""
        self.runner.load()

    def seat(
        self, match: Hashable, past: Past | None = None, listener: Listener | None = None
    ) -> Bot:
        """The bot for a seat of this match. Give a `past` if others may have played its turns."""
        return _Seated(self, match, past, listener)

    def release(self, match: Hashable) -> None:
        """Let go of the instances of a match that is over."""
        with self._lock:
            for seat in SEATS:
                if instance := self._instances.pop((match, seat), None):
                    self.runner.drop(instance.number)

    def close(self) -> None:
        self.runner.close()

    def ask(self, match: Hashable, view: View, rng: Random, past: Past | None = None) -> Answer:
        instance = self._instance(match, view.seat)
        seed = rng.origin if isinstance(rng, SeededRandom) else rng.getrandbits(256)
        question = Question(view, seed)
        answer = self._answer(instance, question, past or instance.remembered)
        if past is None:
            instance.remembered.add(question, _fault_in(answer))
        return answer

    def _answer(self, instance: _Instance, question: Question, past: Past) -> Answer:
        turns, version = past.turns(), question.view.version
        if reason := strikeout(turns, instance.lost_at):
            why = f"It is not asked again in this match, after {MAX_STRIKES} such faults in a row."
            return Answer(StruckOut(reason, why))
        for _ in range(MAX_KILLS):
            killed = self._catch_up(instance, of_current_instance(turns), past)
            answer = killed or self.runner.ask(instance.number, *question)
            if not isinstance(answer.result, Killed):
                break
        instance.seen.append(version)
        if ends_instance(_fault_in(answer)):
            self.runner.drop(instance.number)
        if isinstance(answer.result, ProcessLost):
            instance.lost_at.add(version)
        return answer

    def _catch_up(self, instance: _Instance, turns: Sequence[Turn], past: Past) -> Answer | None:
        """A fault in a turn that was played already costs the bot its notes, and nothing more.

        Returns an answer only if the instance was killed meanwhile.
        """
        versions = [turn.version for turn in turns]
        # One whose last move was never stored has seen too much, and cannot unsee it.
        if not self.runner.has(instance.number) or instance.seen != versions[: len(instance.seen)]:
            self.runner.drop(instance.number)
            instance.seen = []
        missed, faults = turns[len(instance.seen) :], 0
        for question in past.recall(missed) if missed else ():
            answer = self.runner.ask(instance.number, *question, again=True)
            if isinstance(answer.result, Killed):
                return answer
            instance.seen.append(question.view.version)
            if ends_instance(_fault_in(answer)):
                self.runner.drop(instance.number)
                if (faults := faults + 1) == MAX_STRIKES:
                    break
        if instance.seen != versions:  # no notes are better than notes with a gap in them
            self.runner.drop(instance.number)
            instance.seen = versions
        return None

    def _instance(self, match: Hashable, seat: Seat) -> _Instance:
        with self._lock:
            if (match, seat) not in self._instances:
                if len(self._instances) == self._instances.maxsize:
                    self.runner.drop(self._instances.popitem()[1].number)
                self._instances[match, seat] = _Instance(next(self._numbers))
            return self._instances[match, seat]


RunningBot: TypeAlias = HouseBot | HostedBot


def _fault_in(answer: Answer) -> Substitution | None:
    return answer.result.reason if isinstance(answer.result, BotFault) else None


@dataclass(eq=False)
class _Seated(Bot):
    hosted: HostedBot
    match: Hashable
    past: Past | None
    listener: Listener | None

    def choose(self, view: View, rng: Random) -> Move:
        answer = self.hosted.ask(self.match, view, rng, self.past)
        if self.listener:
            self.listener(view, answer)
        if isinstance(answer.result, BotFault):
            raise answer.result
        return answer.result


class PlayedMatch(NamedTuple):
    match: Match
    events: list[Event]
    decisions: list[Decision]
    answers: Mapping[int, Answer]  # of the bots that have a runner, by the version that they saw


def play_match(
    seated: Sequence[RunningBot],
    ruleset: str,
    options: Mapping[str, bool],
    seed: str,
    stop: Callable[[Decision], bool] | None = None,
    fault_limit: int | None = None,
) -> PlayedMatch:
    """A match that no server stores, such as one of a duel or a check. `stop` can cut it short."""
    south, west, north, east = (f"bot:{bot.source.id or 'unnamed'}" for bot in seated)
    lineup = (south, west, north, east)
    create = Create(
        ruleset=ruleset,
        options=options,
        seed=seed,
        scripted=True,
        seats=lineup,
        fault_limit=fault_limit,
    )
    key = object()  # not the seed, which a mirrored match shares
    decisions: list[Decision] = []
    steps: list[Step] = []
    answers: dict[int, Answer] = {}

    def listener(view: View, answer: Answer) -> None:
        answers[view.version] = answer

    bots = [bot.seat(key, None, listener) for bot in seated]
    for step in play_out(create, bots, on_decision=decisions.append):
        steps.append(step)
        if stop and decisions and stop(decisions[-1]):
            break
    for bot in seated:
        bot.release(key)
    steps = list(settled(steps))
    events = [event for step in steps for event in step.events]
    return PlayedMatch(steps[-1].match, events, decisions, answers)
