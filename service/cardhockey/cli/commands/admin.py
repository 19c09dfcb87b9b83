import click

from cardhockey.accounts.use_cases.players import account, delete_account, open_account
from cardhockey.cli.bot.options import id_in
from cardhockey.cli.stores import with_service
from cardhockey.cli.terminal import print_json
from cardhockey.engine.forms import time_to_json
from cardhockey.ladders.jobs.directing import delete_ladder
from cardhockey.operations import administration
from cardhockey.service import Service
from cardhockey.tournaments.jobs.directing import delete_tournament

_sure = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@click.group()
def command() -> None:
    """Add and remove players, issue tokens, remove tournaments and ladders, and see failed jobs.

    These work on the store itself, whether or not the service is running. They print JSON.
    """


@command.command()
@click.argument("name")
@click.option("--bot", is_flag=True, help="The account is for a program.")
@with_service(create=True)
def add_player(service: Service, name: str, bot: bool) -> None:
    """Open an account and print its token, even where registration is closed."""
    player, token = open_account(service, name, bot=bot)
    _print(id=player["id"], name=player["name"], token=token)


@command.command()
@click.argument("text", default="")
@with_service()
def players(service: Service, text: str) -> None:
    """List the players whose name contains TEXT, or all of them."""
    for player, name in administration.find_players(service, text):
        _print(id=player, name=name)


@command.command()
@click.argument("player_id")
@click.option("--revoke-others", is_flag=True, help="For a token that has leaked.")
@with_service()
def issue_token(service: Service, player_id: str, revoke_others: bool) -> None:
    """Print a new token for a player."""
    player = account(service, id_in(player_id))
    token = administration.issue_token(service, player["id"], revoke_others=revoke_others)
    _print(id=player["id"], name=player["name"], token=token)


@command.command()
@click.argument("player_id")
@_sure
@with_service()
def remove_player(service: Service, player_id: str, yes: bool) -> None:
    """Delete an account, as its owner could. A bot takes over its seats."""
    player = account(service, id_in(player_id))
    _confirm(f"the player {player['name']!r}", yes)
    delete_account(service, player["id"])
    _print(id=player["id"], name=player["name"], removed=True)


@command.command()
@click.argument("tournament_id")
@_sure
@with_service()
def remove_tournament(service: Service, tournament_id: str, yes: bool) -> None:
    """Delete a tournament, with those of its matches that no player sat in."""
    stored = service.tournaments.get(id_in(tournament_id))
    name = stored.terms.name
    _confirm(f"the tournament {name!r}", yes)
    delete_tournament(service, stored.id)
    _print(id=stored.id, name=name, removed=True)


@command.command()
@click.argument("ladder_id")
@_sure
@with_service()
def remove_ladder(service: Service, ladder_id: str, yes: bool) -> None:
    """Delete a ladder and its matches. Its final stays."""
    ladder = service.ladders.get(id_in(ladder_id))
    _confirm(f"the ladder {ladder.terms.name!r}", yes)
    delete_ladder(service, ladder.id)
    _print(id=ladder.id, name=ladder.terms.name, removed=True)


@command.command()
@click.option("--retry", is_flag=True, help="Give each of them a fresh set of attempts.")
@with_service()
def parked(service: Service, retry: bool) -> None:
    """List the jobs that were given up after failing again and again, and why they failed."""
    for each in administration.parked_tasks(service):
        task, due_at, failure = each
        _print(job=task.name, queue=task.lane, due_at=time_to_json(due_at), failure=failure)
        if retry:
            administration.retry(service, each)


def _confirm(what: str, yes: bool) -> None:
    if not yes:
        click.confirm(f"Remove {what} for good?", abort=True, err=True)


def _print(**fields: object) -> None:
    print_json(fields)
