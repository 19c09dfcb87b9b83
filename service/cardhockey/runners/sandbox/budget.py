"""What a bot may use, and the ways in which it can fail."""

from typing import Literal, NamedTuple, TypeAlias

from cardhockey.bots.base import BotFault
from cardhockey.engine.commands import Substitution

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


class SandboxFault(BotFault):
    """A bot's own fault. `kind` says more precisely than `reason` what happened."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        super().__init__(_REASONS.get(kind, "crash"), detail)
        self.kind = kind
        self.args = (kind, detail)  # so that it can be pickled


def processor_seconds(fuel: int) -> float:
    """Far longer than this much fuel lasts, unless the bot dwells on unusually slow steps."""
    return 2 + 10 * fuel / FUEL_PER_SECOND
