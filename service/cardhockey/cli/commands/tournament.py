"""`cardhockey tournament`: organise one on a server, and follow it."""

from typing import Any

import click

from cardhockey.cli.tournament import creating, entries, managing, rosters
from cardhockey.client import ClientError

_COMMANDS = [
    *(creating.run, creating.create, rosters.roster),
    *(entries.upload, entries.entries, entries.take_back),
    *(managing.add, managing.withdraw, managing.presence, managing.reschedule),
    *(managing.start, managing.watch, managing.pause, managing.resume, managing.cancel),
    managing.faults,
]


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ClientError as error:
            raise click.ClickException(str(error)) from None
        except UnicodeEncodeError:
            raise click.ClickException("A value is not text in this terminal's encoding.") from None


@click.group(cls=_Group, commands=_COMMANDS)
def command() -> None:
    """Organise a tournament on a server, and follow it."""
