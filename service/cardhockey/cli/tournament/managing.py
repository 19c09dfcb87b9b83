"""The subcommands that start, change and follow a tournament."""

import json
from pathlib import Path
from typing import Any

import click

from cardhockey.cli.options import data_dir, redis_url
from cardhockey.cli.tournament import options
from cardhockey.cli.tournament.scoreboard import roll_call, wait_for_end
from cardhockey.cli.tournament.start_times import describe_start, read_start
from cardhockey.client import Client
from cardhockey.client.connection import path_to


@click.command()
@options.tournament
@options.server
@options.as_json
def start(tournament_id: str, url: str, token: str | None, as_json: bool) -> None:
    """Start a tournament, wait for its end, and print the table."""
    with Client(url, token) as client:
        view = client.request("POST", path_to("tournaments", tournament_id, "start"))
        wait_for_end(client, view, as_json)


@click.command()
@options.tournament
@options.server
@options.as_json
def watch(tournament_id: str, url: str, token: str | None, as_json: bool) -> None:
    """Wait for the end of a tournament, and print the table."""
    with Client(url, token) as client:
        wait_for_end(client, client.request("GET", path_to("tournaments", tournament_id)), as_json)


@click.command()
@options.tournament
@click.option("--starts-at", metavar="TIME", help='Such as "2027-01-10 18:00".')
@options.time_zone
@click.option("--by-hand", is_flag=True, help="Clear the time, so that it waits for `start`.")
@options.server
def reschedule(
    tournament_id: str, starts_at: str | None, time_zone: str | None, by_hand: bool, **server: Any
) -> None:
    """Set, move or clear the time at which a tournament starts by itself."""
    if by_hand == (starts_at is not None):
        raise click.UsageError("Give either --starts-at or --by-hand.")
    moment = None if starts_at is None else read_start(starts_at, time_zone)
    with Client(**server) as client:
        moment = client.tournaments.reschedule(tournament_id, moment).json["starts_at"]
    click.echo(describe_start(moment, time_zone) if moment else "It waits to be started by hand.")


@click.command()
@options.tournament
@options.server
@options.as_json
def presence(tournament_id: str, as_json: bool, **server: Any) -> None:
    """Print the entrants, and whether each is connected."""
    with Client(**server) as client:
        entrants = [each.json for each in client.tournaments.presence(tournament_id)]
    click.echo(json.dumps(entrants, ensure_ascii=False) if as_json else roll_call(entrants))


@click.command()
@options.tournament
@click.argument("entrants", nargs=-1, required=True)
@options.server
def add(tournament_id: str, entrants: tuple[str, ...], **server: Any) -> None:
    """Enter bots and invite players (player:ID), late too in a round robin or a Swiss."""
    with Client(**server) as client:
        client.tournaments.add(tournament_id, *options.entrants(entrants))


@click.command()
@options.tournament
@click.argument("entrant")
@options.server
def withdraw(tournament_id: str, entrant: str, **server: Any) -> None:
    """Take an ENTRANT out: a bot, player:ID or me."""
    with Client(**server) as client:
        client.tournaments.withdraw(tournament_id, options.participant(entrant, "me"))


@click.command()
@options.tournament
@click.argument("entrant", required=False)
@options.pace
@options.server
def replay_forfeits(
    tournament_id: str, entrant: str | None, url: str, token: str | None, **pace: Any
) -> None:
    """Have the matches that ENTRANT forfeited played again, or else everyone's."""
    whose = entrant and options.participant(entrant, "me")
    with Client(url, token) as client:
        view = client.tournaments.replay_forfeits(tournament_id, whose, **pace)
    click.echo(f"The forfeits no longer count. Matches still to play: {view.total - view.played}.")


def _action(action: str, summary: str) -> click.Command:
    @click.command(action, help=summary)
    @options.tournament
    @options.server
    def act(tournament_id: str, **server: Any) -> None:
        with Client(**server) as client:
            client.request("POST", path_to("tournaments", tournament_id, action))

    return act


pause = _action("pause", "Begin no more matches for now. Those under way are played out.")
resume = _action("resume", "End a pause.")
cancel = _action("cancel", "End a tournament for good. The results so far remain.")


@click.command()
@options.tournament
@data_dir
@redis_url
def faults(tournament_id: str, data_dir: Path | None, redis_url: str | None) -> None:
    """As the operator, print each fault of a hosted bot with its traceback, as JSON lines.

    This reads the store itself, because a traceback shows the bot's code.
    """
    from cardhockey.cli.stores import opened_service
    from cardhockey.tournaments.use_cases.reading import hosted_faults

    with opened_service(redis_url, data_dir) as service:
        for fault in hosted_faults(service, tournament_id):
            click.echo(json.dumps(fault, ensure_ascii=False))
