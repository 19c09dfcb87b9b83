"""`cardhockey ladder`: organise one on a server, and follow it."""

import click

from cardhockey.cli.ladder import following, organising
from cardhockey.cli.tournament.options import ServerGroup
from cardhockey.cli.tournament.rosters import roster_commands

_COMMANDS = [
    *(organising.create, *roster_commands("ladders"), organising.invite, organising.assistants),
    *(organising.reschedule, organising.extend, organising.withdraw, organising.close),
    *(organising.grades, organising.sources, organising.delete),
    *(following.mine, following.join, following.enter, following.standings, following.entries),
    *(following.versions, following.losses, following.final),
]


@click.group(cls=ServerGroup, commands=_COMMANDS)
def command() -> None:
    """Run a standing ladder for a course or a contest, or take part in one."""
