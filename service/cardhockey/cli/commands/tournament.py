"""`cardhockey tournament`: what only a tournament has, beside the subcommands of every contest."""

from pathlib import Path
from typing import Any

import click

from cardhockey.cli.contest import entries, members, options
from cardhockey.cli.contest.printing import print_json, print_list
from cardhockey.cli.contest.times import describe_start, read_start
from cardhockey.cli.options import data_dir, redis_url
from cardhockey.cli.tournament import creating
from cardhockey.cli.tournament.scoreboard import presence_table, wait_for_end
from cardhockey.client import Client

_COMMANDS = [creating.run, creating.create, *members.COMMANDS, *entries.COMMANDS]


@click.group("tournament", cls=options.ContestGroup, commands=_COMMANDS)
def command() -> None:
    """Organise a tournament on a server, and follow it."""


command.add_command(members.invite, "add")


@command.command()
@options.contest
@options.as_json
@options.with_client
def start(client: Client, contest_id: str, as_json: bool) -> None:
    """Start a tournament, wait for its end, and print the table."""
    wait_for_end(client, client.tournaments.start(contest_id).json, as_json)


@command.command()
@options.contest
@options.as_json
@options.with_client
def watch(client: Client, contest_id: str, as_json: bool) -> None:
    """Wait for the end of a tournament, and print the table."""
    wait_for_end(client, client.tournaments.get(contest_id).json, as_json)


@command.command()
@options.contest
@options.time("--starts-at")
@click.option("--by-hand", is_flag=True, help="Clear the time, so that it waits for `start`.")
@options.with_client
def reschedule(
    client: Client, contest_id: str, starts_at: str | None, time_zone: str | None, by_hand: bool
) -> None:
    """Set, move or clear the time at which a tournament starts by itself."""
    if by_hand == (starts_at is not None):
        raise click.UsageError("Give either --starts-at or --by-hand.")
    moment = None if starts_at is None else read_start(starts_at, time_zone)
    moment = client.tournaments.reschedule(contest_id, moment).json["starts_at"]
    click.echo(describe_start(moment, time_zone) if moment else "It waits to be started by hand.")


@command.command()
@options.contest
@options.as_json
@options.with_client
def presence(client: Client, contest_id: str, as_json: bool) -> None:
    """Print the entrants, and whether each is connected."""
    found = client.tournaments.presence(contest_id)
    print_list(found, as_json, presence_table(found))


@command.command()
@options.contest
@options.member
@options.with_client
def take_back(client: Client, contest_id: str, member: str) -> None:
    """Take back the bot that you have handed in or, as staff, a MEMBER's (player:ID)."""
    client.tournaments.take_back(contest_id, member)


@command.command()
@options.contest
@click.argument("entrant", required=False)
@options.pace
@options.with_client
def replay_forfeits(client: Client, contest_id: str, entrant: str | None, **pace: Any) -> None:
    """Have the matches that ENTRANT forfeited played again, or else everyone's."""
    view = client.tournaments.replay_forfeits(
        contest_id, entrant and options.entrant(entrant), **pace
    )
    click.echo(f"The forfeits no longer count. Matches still to play: {view.total - view.played}.")


@command.command()
@options.contest
@options.with_client
def pause(client: Client, contest_id: str) -> None:
    """Begin no more matches for now. Those under way are played out."""
    client.tournaments.pause(contest_id)


@command.command()
@options.contest
@options.with_client
def resume(client: Client, contest_id: str) -> None:
    """End a pause."""
    client.tournaments.resume(contest_id)


@command.command()
@options.contest
@options.with_client
def cancel(client: Client, contest_id: str) -> None:
    """End a tournament for good. The results so far remain."""
    client.tournaments.cancel(contest_id)


@command.command()
@options.contest
@data_dir
@redis_url
def faults(contest_id: str, data_dir: Path | None, redis_url: str | None) -> None:
    """As the operator, print each fault of a hosted bot with its traceback, as JSON lines.

    This reads the store itself, because a traceback shows the bot's code.
    """
    from cardhockey.cli.stores import opened_service
    from cardhockey.tournaments.use_cases.reading import hosted_faults

    with opened_service(redis_url, data_dir) as service:
        for fault in hosted_faults(service, contest_id):
            print_json(fault)
