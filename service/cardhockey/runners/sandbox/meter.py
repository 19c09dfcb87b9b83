"""One instance's fuel, and what stands in for the world outside: a clock, randomness and a log."""

import os
import re
from abc import ABC, abstractmethod
from random import Random

import wasmtime

from cardhockey.runners.sandbox.budget import FUEL_PER_SECOND, MAX_OUTPUT, SandboxFault
from cardhockey.runners.sandbox.machine import new_store

# The host's work is charged too, or a bot could take up its time for nothing.
CALL_FUEL = 250_000
BYTE_FUEL = 10
EPOCH_NANOSECONDS = 946_684_800 * 10**9  # every instance begins at the start of the year 2000

# The machine is short of memory, threads or files, which is no bot's fault.
MACHINE_ERRORS = (OSError, MemoryError, RuntimeError)

_CUT = "\n[The rest of this move's output is left out.]\n"


class Meter:
    def __init__(self, engine: wasmtime.Engine, memory_mb: int, seed: int) -> None:
        self.store = new_store(engine, memory_mb)
        self.memory_mb = memory_mb
        self.random = Random(seed)
        self.output = ""
        self._granted = self._burned_before = 0
        self.store.set_fuel(0)

    @property
    def burned(self) -> int:
        """Since the last `refuel`."""
        left: int = self.store.get_fuel()
        return self._granted - left

    def refuel(self, fuel: int) -> None:
        self._burned_before += self.burned
        self._granted, self.output = fuel, ""
        self.store.set_fuel(fuel)

    def charge(self, fuel: float) -> None:
        left = self.store.get_fuel()
        if not 0 <= fuel <= left:
            self.store.set_fuel(0)
            raise self._out_of_fuel()
        self.store.set_fuel(left - int(fuel))

    def nanoseconds(self) -> int:
        """Time passes only as fuel burns, so a search that watches the clock still repeats."""
        return (self._burned_before + self.burned) * 10**9 // FUEL_PER_SECOND

    def sleep(self, seconds: float) -> None:
        self.charge(seconds * FUEL_PER_SECOND)

    def log(self, text: str) -> bool:
        """Keep what there is room for, and say whether there is room for more."""
        if len(self.output) <= MAX_OUTPUT:
            self.output += text
            if len(self.output) > MAX_OUTPUT:
                self.output = self.output[:MAX_OUTPUT] + _CUT
        return len(self.output) <= MAX_OUTPUT

    def explain(self, error: Exception) -> SandboxFault:
        """The fault behind an error that came out of WebAssembly. Raises the machine's own."""
        if isinstance(error, SandboxFault):
            return error
        raise_if_machine_error(error)
        if not self.store.get_fuel():
            return self._out_of_fuel()
        cause = str(error).strip().rpartition("\n")[2].strip()
        if "minimum size" in cause and "memory" in cause:
            return SandboxFault("out_of_memory", "It needs more memory to start than it has.")
        if "call stack exhausted" in cause:
            return SandboxFault(
                "trap", "Its calls or its data nested so deeply that the stack overflowed."
            )
        return SandboxFault("trap", f"It was stopped: {cause:.500}")

    def _out_of_fuel(self) -> SandboxFault:
        seconds = self._granted / FUEL_PER_SECOND
        return SandboxFault(
            "out_of_fuel",
            f"It used up its {self._granted:,} units of fuel, which is {seconds:g} s on its own"
            " clock. Look for an endless loop, a long search or a sleep.",
        )


def raise_if_machine_error(error: Exception) -> None:
    if isinstance(error, MACHINE_ERRORS):
        raise error
    if found := re.search(r"\(os error (\d+)\)\s*\Z", str(error)):  # as Rust words it
        raise OSError(int(found[1]), os.strerror(int(found[1])))


class Instance(ABC):
    """One seat of one match, in whichever language. Its methods raise `SandboxFault`."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.memory = 0  # bytes, as last seen

    @abstractmethod
    def load(self) -> None:
        """Run the bot until it is ready for its first turn."""

    @abstractmethod
    def ask(self, turn: str) -> str:
        """The bot's answer, as a line of the protocol."""

    def close(self) -> None:
        self.meter.store.close()
