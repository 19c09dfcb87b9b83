"""`cardhockey tournament`: organise one on a server, and follow it."""

import click

from cardhockey.cli.tournament import creating, entries, managing, rosters
from cardhockey.cli.tournament.options import ServerGroup

_COMMANDS = [
    *(creating.run, creating.create, *rosters.roster_commands("tournaments")),
    *(entries.upload, entries.entries, entries.take_back),
    *(managing.add, managing.withdraw, managing.presence, managing.reschedule),
    *(managing.start, managing.watch, managing.pause, managing.resume, managing.cancel),
    *(managing.replay_forfeits, managing.faults),
]


@click.group(cls=ServerGroup, commands=_COMMANDS)
def command() -> None:
    """Organise a tournament on a server, and follow it."""
