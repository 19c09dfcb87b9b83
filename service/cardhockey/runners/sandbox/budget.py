"""What a bot may use, what it has used, and the ways in which it can fail."""

from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from cardhockey.bots.base import BotFault
from cardhockey.engine.commands import Substitution
from cardhockey.engine.plain import Json
from cardhockey.runners.base import Answer

# A unit of fuel is about one WebAssembly instruction. A bot's clock runs at this rate.
FUEL_PER_SECOND = 5_000_000_000
MAX_OUTPUT = 4_000  # characters that are kept of what a bot prints in one move

FaultKind: TypeAlias = Literal[
    "out_of_fuel",
    "out_of_time",  # the limit on processor time, which stands behind the fuel
    "out_of_memory",
    "exception",
    "missing_module",
    "exit",
    "trap",
    "bad_module",
    "illegal_move",
]
_REASONS: dict[FaultKind, Substitution] = {
    "out_of_fuel": "timeout",
    "out_of_time": "timeout",
    "illegal_move": "illegal_move",
}


class Budget(NamedTuple):
    move_fuel: int = 2_500_000_000
    memory_mb: int = 128  # with Python's own, which is about 25
    load_fuel: int = 10_000_000_000
    # For a WASI module's check. What compiling takes varies, so in play these do not apply.
    compile_seconds: float = 10.0  # of processor time
    compile_mb: int = 1024


@dataclass
class Usage:
    """What a bot has used in the sandbox."""

    moves: int = 0
    fuel: int = 0
    most_fuel: int = 0  # in one move
    most_memory: int = 0

    def add(self, answer: Answer) -> None:
        if (fuel := answer.fuel_used) is not None:
            self.merge(Usage(1, fuel, fuel, answer.memory_used or 0))

    def merge(self, other: "Usage") -> None:
        self.moves += other.moves
        self.fuel += other.fuel
        self.most_fuel = max(self.most_fuel, other.most_fuel)
        self.most_memory = max(self.most_memory, other.most_memory)

    def describe(self, budget: Budget) -> str:
        return (
            f"{self.fuel // self.moves:,} fuel a move, {self.most_fuel:,} at most"
            f" ({self.most_fuel / budget.move_fuel:.2%} of the budget),"
            f" and {ceil(self.most_memory / 2**20)} of {budget.memory_mb} MB"
        )

    def to_json(self) -> Json:
        return {
            "mean_fuel": self.fuel // self.moves,
            "most_fuel": self.most_fuel,
            "most_memory_bytes": self.most_memory,
        }


class SandboxFault(BotFault):
    """A bot's own fault. `kind` says more precisely than `reason` what happened."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        super().__init__(_REASONS.get(kind, "crash"), detail)
        self.kind = kind
        self.args = (kind, detail)  # so that it can be pickled


def processor_seconds(fuel: int) -> float:
    """Far longer than this much fuel lasts, unless the bot dwells on unusually slow steps."""
    return 2 + 10 * fuel / FUEL_PER_SECOND
