"""The server's own sandbox on the author's machine, showing what a bot prints and uses."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from cardhockey.config import Config
from cardhockey.engine import View
from cardhockey.engine.plain import Json
from cardhockey.runners.base import Answer
from cardhockey.runners.running import HostedBot, RunningBot
from cardhockey.runners.sandbox.budget import Budget, SandboxFault
from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.submissions.rules.packages import Package

_OTHER_PACKAGES = (
    "An upload could not import it either.\n"
    "To use this machine's packages, give the bot's file or folder with --no-sandbox."
)


@dataclass
class Usage:
    moves: int = 0
    fuel: int = 0
    most_fuel: int = 0  # in one move
    most_memory: int = 0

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


def local_sandbox() -> Sandbox:
    """With the settings that a server on this machine would use."""
    cache, wrapper = (os.environ.get(f"CARDHOCKEY_SANDBOX_{n}", "") for n in ("CACHE", "WRAPPER"))
    return Sandbox.configured(Config(sandbox_cache=cache, sandbox_wrapper=wrapper))


class LocalSandboxRunner(SandboxRunner):
    def __init__(self, package: Package, budget: Budget, show: Callable[[str], object]) -> None:
        self.usage = Usage()
        self._own_sandbox = local_sandbox()
        self._show = show
        super().__init__(self._own_sandbox, package, budget)

    def load(self) -> None:
        try:
            super().load()
        except SandboxFault as fault:
            raise _with_advice(fault) from None
        finally:
            # An instance that loads prints the same again, ahead of its first move.
            if self.loading and self.loading.fault and self.loading.output:
                self._show(self.loading.output)

    def ask(self, instance: int, view: View, seed: int) -> Answer:
        answer = super().ask(instance, view, seed)
        fuel = answer.fuel_used or 0
        self.usage.merge(Usage(1, fuel, fuel, answer.memory_used or 0))
        if answer.output:
            self._show(answer.output)
        if isinstance(answer.result, SandboxFault):
            return answer._replace(result=_with_advice(answer.result))
        return answer

    def replay(self, instance: int, view: View, seed: int) -> Answer:
        return super().ask(instance, view, seed)

    def close(self) -> None:
        super().close()
        self._own_sandbox.close()


def _with_advice(fault: SandboxFault) -> SandboxFault:
    # `from os import fork` finds the module, and lacks only the name.
    if fault.kind == "missing_module" or "\nImportError: " in fault.detail:
        return SandboxFault(fault.kind, f"{fault.detail}\n{_OTHER_PACKAGES}")
    return fault


def take_usage(bot: RunningBot) -> Usage:
    """What a bot has used since it was last asked. Outside the sandbox, that is nothing."""
    if not (isinstance(bot, HostedBot) and isinstance(bot.runner, LocalSandboxRunner)):
        return Usage()
    usage, bot.runner.usage = bot.runner.usage, Usage()
    return usage
