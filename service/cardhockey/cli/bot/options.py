"""The flags that several of the bot commands share."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

from cardhockey.cli.options import F, all_of, as_fuel
from cardhockey.cli.terminal import show_output, warn
from cardhockey.engine.rulesets import RULESETS
from cardhockey.kit import KitError
from cardhockey.kit.loading import DEFAULT_BUDGET, find_bot, load_bot, local_sandbox
from cardhockey.kit.uploads import package_of
from cardhockey.runners.base import Limits
from cardhockey.runners.sandbox.build import SandboxUnavailable, build, is_built, why_unavailable

RULESET = click.Choice(list(RULESETS), case_sensitive=False)

_MOST_SANDBOX_MB = 4096  # all that 32 bits can address


def _number(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("give a number of seconds.")
    return value


def _fuel_option(name: str, default: int, words: str) -> Callable[[F], F]:
    return click.option(name, default=f"{default:,}", callback=as_fuel, metavar="N", help=words)


def running_options(
    move_seconds: float = Limits().move_seconds, *, sandbox: bool = True
) -> Callable[[F], F]:
    """The flags that `NamedBots` reads."""
    return all_of(
        click.option(
            "--move-seconds",
            type=click.FloatRange(0, 86_400),
            default=move_seconds,
            callback=_number,
            metavar="S",
            help="The time for one move, outside the sandbox; 0 for no limit.",
        ),
        click.option(
            "--memory-mb",
            type=click.IntRange(0),
            default=Limits().memory_mb,
            show_default=f"{DEFAULT_BUDGET.memory_mb} in the sandbox, else {Limits().memory_mb}",
            metavar="MB",
            help="The memory for one seat; 0 for no limit.",
        ),
        click.option(
            "--sandbox/--no-sandbox",
            default=sandbox,
            help="Run bots as a server runs an upload, or with your own files and packages.",
        ),
        _fuel_option("--move-fuel", DEFAULT_BUDGET.move_fuel, "The sandbox's fuel for a move."),
        _fuel_option("--load-fuel", DEFAULT_BUDGET.load_fuel, "The sandbox's fuel for loading."),
    )


in_process = click.option(
    "--in-process",
    is_flag=True,
    help="For debugging: no sandbox and no limits, and breakpoint() works in one job.",
)


class NamedBots:
    """The bots that a command names, and what its flags allow them."""

    def __init__(self, *names: str) -> None:
        context = click.get_current_context()
        flags = context.params
        given = {n for n in flags if context.get_parameter_source(n) != ParameterSource.DEFAULT}
        if flags["sandbox"] and "sandbox" in given and flags.get("in_process"):
            raise KitError("Give --sandbox or --in-process, not both.")
        sandbox = flags["sandbox"] and not flags.get("in_process")
        self.sources = [find_bot(name, sandbox=sandbox, warn=warn) for name in names]
        uploads = [package_of(Path(each.path)) for each in self.sources if each.sandboxed]
        if given & {"move_fuel", "load_fuel"} and not (uploads or sandbox):
            raise KitError("Only the sandbox counts fuel, so that needs --sandbox.")
        if "move_seconds" in given and uploads and sandbox:
            warn("Warning: the sandbox counts fuel. --move-seconds applies only with --no-sandbox.")

        limits = (
            None if flags.get("in_process") else Limits(flags["move_seconds"], flags["memory_mb"])
        )
        memory_mb = flags["memory_mb"] if "memory_mb" in given else DEFAULT_BUDGET.memory_mb
        self.budget = DEFAULT_BUDGET._replace(
            move_fuel=flags["move_fuel"],
            load_fuel=flags["load_fuel"],
            memory_mb=min(memory_mb or _MOST_SANDBOX_MB, _MOST_SANDBOX_MB),
        )
        self.load = partial(load_bot, limits=limits, budget=self.budget, show=show_output)
        # Here, before there are several jobs that would each tell of it.
        for warning in filter(None, (upload.warning for upload in uploads)):
            warn(f"Warning: {warning}")
        for upload in uploads:
            if upload.chosen:
                warn(upload.origin)
        if any(upload.kind == "python" for upload in uploads):
            _build_sandbox()


def _build_sandbox() -> None:
    if is_built(cache := local_sandbox().cache):
        return
    if reason := why_unavailable():
        raise SandboxUnavailable(reason)
    warn("Building the sandbox. This is done once, and takes about a minute.")
    build(cache, warn)
