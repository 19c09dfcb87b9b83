"""`cardhockey bot repeat`."""

from contextlib import closing
from textwrap import indent
from typing import Any

import click

from cardhockey.cli.bot.options import NamedBots, in_process, running_options
from cardhockey.cli.bot.terminal import say
from cardhockey.cli.replay_files import verified
from cardhockey.kit import KitError
from cardhockey.kit.repeating import guests_in, repeat


@click.command("repeat")
@click.argument("bot")
@click.argument("file", metavar="FILE_OR_URL")
@click.option(
    "--entrant",
    metavar="bot:ID",
    help="Whose seats BOT takes.  [default: the only bot that is not a house bot]",
)
@running_options()
@in_process
def repeat_command(bot: str, file: str, entrant: str | None, **_: Any) -> None:
    """Ask BOT its turns of a server's match or tournament again, and compare the moves.

    Give a replay file, or the link to a match or a tournament. Exits with 1 if a move differs.
    """
    named_bots = NamedBots(bot)
    [source] = named_bots.sources
    entrant = entrant and f"bot:{entrant.strip().removeprefix('bot:')}"
    guests: set[str] = set()
    matches = moves = different = 0
    with closing(named_bots.load(source)) as running:
        for line, replay, steps in verified(file):
            guests |= guests_in(steps)
            if len(guests) > 1 and not entrant:
                raise KitError(_which(guests))
            agreed, difference = repeat(running, steps, entrant or min(guests, default=""))
            matches, moves = matches + bool(agreed or difference), moves + agreed
            if difference:
                different += 1
                say(f"Match {replay.id or line or 1}:\n{indent(difference, '  ')}\n")
    if not matches:
        raise KitError(f"No move there is {entrant or 'an uploaded bot'}'s. {_which(guests)}")
    played = f"{matches:,} match{'es' * (matches > 1)}"
    if different:
        hint = "the same version and budget" if source.sandboxed else "--sandbox for an upload"
        say(f"The moves differ in {different:,} of {played}. Use {hint}.")
        raise SystemExit(1)
    say(f"{source.label} made the same {moves:,} moves in {played}.")


def _which(guests: set[str]) -> str:
    known = f", such as {' or '.join(sorted(guests)[:10])}" if guests else ""
    return f"Say with --entrant whose seats to take{known}."
