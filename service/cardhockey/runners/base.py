"""What a way of running a bot has to provide."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from cardhockey.bots.base import BotFault
from cardhockey.engine import Move, View


class Limits(NamedTuple):
    """What a bot may use. Zero lifts the limit on a move's time, or on memory."""

    move_seconds: float = 1.0
    memory_mb: int = 1024
    load_seconds: float = 30.0


class ProcessLost(BotFault):
    """A fault that took the instance's process with it."""


class Killed(ProcessLost):
    """Its process was ended, probably from outside. Asking again may well succeed."""


class LoadFailure(BotFault):
    def __init__(self, detail: str, cause: str) -> None:
        super().__init__("crash", detail)
        self.cause = cause  # a sentence that anyone may read


class Answer(NamedTuple):
    result: Move | BotFault  # one of the view's legal moves, or why there is none
    output: str = ""  # what the bot printed, if the runner collects it
    budget_used: float | None = None  # as a share of the move's limit, if the runner measures it
    fuel_used: int | None = None  # in the sandbox
    memory_used: int | None = None  # in the sandbox, in bytes


class Runner(ABC):
    """Runs one bot's code, as numbered instances that each keep their own notes.

    A runner knows nothing of matches or seats. `HostedBot` decides which instance plays where.
    """

    @abstractmethod
    def load(self) -> None:
        """Wait until the bot is loaded. Raises `BotFault` if it does not load."""

    @abstractmethod
    def ask(self, instance: int, view: View, seed: int, *, again: bool = False) -> Answer:
        """An instance's move, with `SeededRandom(seed)` as its `rng`.

        The bot is loaded and the instance made if need be. A fault is returned, never raised.
        Only a failure that is not the bot's, such as `SandboxUnavailable`, is raised.
        A turn that was played already is asked `again`. Nobody wants to read its output twice.
        """

    @abstractmethod
    def has(self, instance: int) -> bool:
        """Whether an instance is alive, with all that it has been asked so far."""

    @abstractmethod
    def drop(self, instance: int) -> None:
        """Forget an instance, if it exists. This must not wait for another one's move."""

    def close(self) -> None:  # noqa: B027
        """End whatever was started, even in mid-move. The bot may have a moment to tidy up."""
