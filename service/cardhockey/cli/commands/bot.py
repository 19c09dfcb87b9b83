"""`cardhockey bot`: write a bot, check it, measure it, and let it play on a server."""

import json
import math
import secrets
import shlex
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click
from tqdm import tqdm

from cardhockey.bots.base import BotFault
from cardhockey.client import Client, ClientError
from cardhockey.engine.rulesets import RULESETS
from cardhockey.kit import KitError, duel, reports
from cardhockey.kit.loading import load_bot
from cardhockey.kit.remote import RemotePlayer
from cardhockey.kit.rows import ROWS
from cardhockey.kit.schedule import Plan, Schedule
from cardhockey.kit.starter import write_starter
from cardhockey.kit.tally import Tally
from cardhockey.runners.base import Limits
from cardhockey.runners.check import Check
from cardhockey.runners.registry import Registry, UnknownBot

F = TypeVar("F", bound=Callable[..., Any])

INTERRUPTED = 130
_LONGEST_NAME = 40
_RULESET = click.Choice(list(RULESETS), case_sensitive=False)
_OPTIONS = sorted({option for rules in RULESETS.values() for option in rules.options})


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (KitError, ClientError, UnknownBot, BotFault) as error:
            raise click.ClickException(str(error)) from None


class _Terminated(BaseException):
    pass


@contextmanager
def _tidy_on_sigterm() -> Iterator[None]:
    """The signal still ends the process, but only once the block has cleaned up."""

    def leave(*_: object) -> NoReturn:
        raise _Terminated

    previous = signal.signal(signal.SIGTERM, leave)
    try:
        yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _number(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("give a number of seconds.")
    return value


def _text(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    try:
        return value and value.encode().decode()
    except UnicodeError:
        raise click.BadParameter("it is not text in this terminal's encoding.") from None


def _ids(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
    """What people pass around is the link, which ends in the id."""
    return [value.strip().rstrip("/").rpartition("/")[2] for value in values]


def _limit_options(move_seconds: float) -> Callable[[F], F]:
    time_limit = click.option(
        "--move-seconds",
        type=click.FloatRange(0, 86_400),
        default=move_seconds,
        callback=_number,
        metavar="S",
        help="The time for one move; 0 for no limit.",
    )
    memory_limit = click.option(
        "--memory-mb",
        type=click.IntRange(0),
        default=Limits().memory_mb,
        metavar="MB",
        help="The memory for one bot; 0 for no limit.",
    )
    return lambda function: time_limit(memory_limit(function))


_in_process = click.option(
    "--in-process",
    is_flag=True,
    help="Use no child process, and so no limits. Quicker, and breakpoint() works in one job.",
)


@click.group(cls=_Group, context_settings={"show_default": True})
def command() -> None:
    """Write a bot, check it, measure it, and let it play on a server.

    A BOT is a Python file, a folder with a bot.py, FILE:CLASS, or the name of a house bot or of an
    installed one.
    """


@command.command()
@click.argument("name", default="my_bot")
def new(name: str) -> None:
    """Write a starter bot to NAME.py."""
    path = write_starter(name.strip())
    file = shlex.quote(str(path))
    click.echo(f"Wrote {path}. Next:")
    click.echo(f"  cardhockey bot check {file}\n  cardhockey bot duel {file} greedy")


@command.command()
@click.argument("bot")
@click.option("--ruleset", type=_RULESET, help="Check only this game.")
@click.option("-n", "--matches", type=click.IntRange(1), default=8, help="For each game.")
@click.option("--seed", default="check", callback=_text, help="Other text gives other deals.")
@_limit_options(Limits().move_seconds)
@_in_process
def check(
    bot: str,
    ruleset: str | None,
    matches: int,
    seed: str,
    move_seconds: float,
    memory_mb: int,
    in_process: bool,
) -> None:
    """Look for crashes, illegal moves and slowness. Exits with 1 if BOT makes a faulty move."""
    limits = None if in_process else Limits(move_seconds, memory_mb)
    with closing(load_bot(Registry().find(bot), limits)) as running:
        checked = Check(running, move_seconds, seed)
        for report in checked.run([ruleset] if ruleset else list(RULESETS), matches):
            click.echo(report)
    for finding in checked.findings:
        click.echo(f"\n{finding}")
    if any(finding.is_fault for finding in checked.findings):
        raise SystemExit(1)
    click.echo(f"\n{running.source.label} made no faulty move.")


@command.command("duel")
@click.argument("first", metavar="BOT", callback=_text)
@click.argument("second", metavar="OTHER_BOT", callback=_text)
@click.option(
    "-n", "--matches", type=click.IntRange(2, 10**9), default=1000, help="An even number."
)
@click.option("--ruleset", type=_RULESET, default="classic")
@click.option(
    "--option",
    "options",
    type=click.Choice(_OPTIONS, case_sensitive=False),
    multiple=True,
    help="Switch a rule set's option on.",
)
@click.option("--partner", metavar="BOT", callback=_text, help="Give both bots this partner.")
@click.option("--seed", callback=_text, help="Any text.  [default: a new one, which is printed]")
@click.option("-j", "--jobs", type=click.IntRange(1, 1024), help="[default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write rows to this file as NDJSON, gzipped unless it ends in .ndjson or .jsonl.",
)
@click.option(
    "--rows",
    type=click.Choice(list(ROWS), case_sensitive=False),
    help="What a row of --out is.  [default: replays]",
)
@_limit_options(Limits().move_seconds)
@_in_process
def duel_command(first: str, second: str, matches: int, as_json: bool, **flags: Any) -> None:
    """Play BOT against OTHER_BOT, each deal from both sides, with no server."""
    if matches % 2:
        raise KitError(f"Each deal is played from both sides, so try --matches {matches + 1}.")
    if flags["rows"] and not flags["out"]:
        raise KitError("--rows says what --out holds. Add --out FILE.")
    for option in set(flags["options"]) - set(RULESETS[flags["ruleset"]].options):
        raise KitError(f"The {flags['ruleset']} rules have no option {option}. Set --ruleset.")
    registry = Registry()
    plan = duel.Duel(
        first=registry.find(first),
        second=registry.find(second),
        partner=registry.find(flags["partner"]) if flags["partner"] else None,
        pairs=matches // 2,
        seed=secrets.token_hex(4) if flags["seed"] is None else flags["seed"],
        ruleset=flags["ruleset"],
        options=dict.fromkeys(flags["options"], True),
        limits=None if flags["in_process"] else Limits(flags["move_seconds"], flags["memory_mb"]),
        out=flags["out"],
        rows=flags["rows"] or "replays",
    )
    began = time.monotonic()
    tally = _watch(plan, flags["jobs"] or duel.available_cores())
    result = (plan, tally, time.monotonic() - began)
    if tally.matches:
        click.echo(json.dumps(reports.to_json(*result)) if as_json else reports.to_text(*result))
    if tally.matches < matches:
        raise SystemExit(INTERRUPTED)


def _watch(plan: duel.Duel, jobs: int) -> Tally:
    """Play a duel under a progress bar. After Ctrl-C, the tally is of what was played."""
    tally = Tally()
    bar = tqdm(total=2 * plan.pairs, unit=" matches", leave=False, disable=None)
    with suppress(KeyboardInterrupt), bar, closing(duel.run(plan, jobs)) as batches:
        for batch in batches:
            tally.merge(batch)
            bar.set_postfix_str(f"score {tally.score.mean:.1%}", refresh=False)
            bar.update(batch.matches)
    return tally


@command.command()
@click.argument("bot", callback=_text)
@click.option("--url", envvar="CARDHOCKEY_URL", default="http://127.0.0.1:8000", show_envvar=True)
@click.option(
    "--token",
    envvar="CARDHOCKEY_TOKEN",
    show_envvar=True,
    help="The bot's account. Without it a new one is made, and its token printed.",
)
@click.option("--accept", is_flag=True, help="Accept every invitation to a match or a tournament.")
@click.option(
    "--join", metavar="ID", multiple=True, callback=_ids, help="Take a seat in this match."
)
@click.option(
    "--tournament",
    "tournaments",
    metavar="ID",
    multiple=True,
    callback=_ids,
    help="Enter this tournament.",
)
@click.option("--against", metavar="NAME", callback=_text, help="Play one of the server's bots.")
@click.option("-n", "--matches", type=click.IntRange(1), help="For --against.  [default: 1]")
@click.option("--ruleset", type=_RULESET, help="For --against.  [default: classic]")
@click.option("-j", "--jobs", type=click.IntRange(1, 64), default=1, help="Copies of the bot.")
@_limit_options(5.0)
def run(
    bot: str,
    url: str,
    token: str | None,
    jobs: int,
    move_seconds: float,
    memory_mb: int,
    **flags: Any,
) -> None:
    """Play every turn of an account on a server.

    This goes on until it is stopped, or until all that --join, --tournament and --against ask for
    is over.
    """
    if (flags["matches"] or flags["ruleset"]) and not flags["against"]:
        raise KitError("--matches and --ruleset describe new matches. Add --against NAME.")
    plan = Plan(**{name: value for name, value in flags.items() if value is not None})
    source, limits = Registry().find(bot), Limits(move_seconds, memory_mb)
    with _tidy_on_sigterm(), ExitStack() as stack:
        client = stack.enter_context(Client(url, token))
        copies = [stack.enter_context(closing(load_bot(source, limits))) for _ in range(jobs)]
        if token is None:
            player = client.register(source.name[:_LONGEST_NAME], bot=True)
            click.echo(f"Made an account. To use it again: export CARDHOCKEY_TOKEN={client.token}")
        else:
            player = client.me()
        click.echo(f"Playing at {client.url} as player:{player.id}")
        schedule = Schedule(client, player.id, plan, click.echo)
        schedule.enter()
        try:
            RemotePlayer(client, copies, schedule, partial(click.echo, err=True)).run()
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None
