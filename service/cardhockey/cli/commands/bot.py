"""`cardhockey bot`: write a bot, check it, measure it, and let it play on a server."""

from typing import Any

import click

from cardhockey.bots.base import BotFault
from cardhockey.cli.bot.local import check, duel_command, new, repeat_command
from cardhockey.cli.bot.online import edit, logs, run, submissions, submit
from cardhockey.cli.terminal import Failure
from cardhockey.kit import WITHOUT_SANDBOX, KitError
from cardhockey.runners.sandbox.build import SandboxUnavailable


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SandboxUnavailable as error:
            raise Failure(f"{error}\n{WITHOUT_SANDBOX}") from None
        except (KitError, BotFault) as error:
            raise Failure(str(error)) from None


@click.group(
    cls=_Group,
    commands=[new, check, duel_command, run, submit, submissions, edit, logs, repeat_command],
    context_settings={"show_default": True},
)
def command() -> None:
    """Write a bot, check it, measure it, and let it play on a server.

    A BOT is a Python, JavaScript or TypeScript file, a notebook, a .wasm, a folder, a zip, a tar,
    or the name of a house bot. Outside the sandbox it may also be FILE:CLASS, the name of an
    installed bot, or a program that speaks the line protocol: an executable file, a .js file, or
    "run:COMMAND".
    """
