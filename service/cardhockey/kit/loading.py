"""Loading a bot on its author's machine."""

from collections.abc import Callable
from pathlib import Path

from cardhockey.kit.sandboxed import LocalSandboxRunner
from cardhockey.kit.uploads import package_of
from cardhockey.runners.base import Limits, Runner
from cardhockey.runners.child import ChildRunner
from cardhockey.runners.program import ProgramRunner
from cardhockey.runners.running import HostedBot, HouseBot, RunningBot
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.sources import Source

DEFAULT_BUDGET = Budget()
_NO_LIMITS = Limits(move_seconds=0, memory_mb=0, load_seconds=24 * 3600)


def ignore(output: str) -> None:
    pass


def load_bot(
    source: Source,
    limits: Limits | None,
    budget: Budget = DEFAULT_BUDGET,
    show: Callable[[str], object] = ignore,
) -> RunningBot:
    """A copy of a bot for its author. With no limits, a Python bot can be debugged.

    What it prints goes to standard error or, from the sandbox, to `show`.
    """
    bot: RunningBot
    if source.is_house:
        bot = HouseBot(source)
    else:
        bot = HostedBot(source, _runner_for(source, limits, budget, show))
    try:
        bot.load()
    except BaseException:
        bot.close()
        raise
    return bot


def _runner_for(
    source: Source, limits: Limits | None, budget: Budget, show: Callable[[str], object]
) -> Runner:
    if source.sandboxed:
        return LocalSandboxRunner(package_of(Path(source.path)), budget, show)
    if source.command:
        return ProgramRunner(source, limits or _NO_LIMITS)
    return ChildRunner(source, limits or _NO_LIMITS, show_output=True, debug=limits is None)
