"""`cardhockey bot run`."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NoReturn

import click

from cardhockey.cli.bot import options
from cardhockey.cli.bot.accounts import TOKEN_OR_NEW, sign_in
from cardhockey.cli.bot.options import RULESET, NamedBots, as_text, id_in, running_options
from cardhockey.cli.bot.terminal import INTERRUPTED, say, warn
from cardhockey.client import Client
from cardhockey.kit import KitError
from cardhockey.kit.remote import RemotePlayer
from cardhockey.kit.schedule import Plan, Schedule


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


def _ids(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [id_in(value) for value in values]


@click.command()
@click.argument("bot", callback=as_text)
@options.url
@options.token(TOKEN_OR_NEW)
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
@click.option("--against", metavar="NAME", callback=as_text, help="Play one of the server's bots.")
@click.option("-n", "--matches", type=click.IntRange(1), help="For --against.  [default: 1]")
@click.option("--ruleset", type=RULESET, help="For --against.  [default: classic]")
@click.option("-j", "--jobs", type=click.IntRange(1, 64), default=1, help="Copies of the bot.")
@running_options(5.0, sandbox=False)
def run(bot: str, url: str, token: str | None, jobs: int, **flags: Any) -> None:
    """Play every turn of an account on a server.

    This goes on until it is stopped, or until all that --join, --tournament and --against ask for
    is over.
    """
    if (flags["matches"] or flags["ruleset"]) and not flags["against"]:
        raise KitError("--matches and --ruleset describe new matches. Add --against NAME.")
    plan = Plan(**{name: flags[name] for name in Plan._fields if flags[name] is not None})
    named_bots = NamedBots(bot)
    [source] = named_bots.sources
    with _tidy_on_sigterm(), ExitStack() as stack:
        client = stack.enter_context(Client(url, token))
        copies = [stack.enter_context(closing(named_bots.load(source))) for _ in range(jobs)]
        player = sign_in(client, source.name)
        say(f"Playing at {client.url} as player:{player.id}")
        schedule = Schedule(client, player.id, plan, say)
        schedule.enter()
        try:
            RemotePlayer(client, copies, schedule, warn).run()
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None
