from heapq import nlargest
from operator import attrgetter

import click

from cardhockey.accounts.use_cases.players import delete_account, open_account
from cardhockey.accounts.use_cases.signing_in import change_handle
from cardhockey.cli.options import id_in
from cardhockey.cli.stores import with_service
from cardhockey.cli.terminal import print_json, warn
from cardhockey.engine.forms import time_to_json
from cardhockey.ladders.jobs.directing import delete_ladder
from cardhockey.operations import administration
from cardhockey.operations.administration import account_named
from cardhockey.operations.usage import of_everyone
from cardhockey.service import Service
from cardhockey.tournaments.jobs.directing import delete_tournament

_player = click.argument("who", metavar="PLAYER")
_sure = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@click.group()
def command() -> None:
    """Look after accounts, rename or remove what should not be there, and see failed jobs.

    These work on the store itself, whether or not the service is running. They print JSON. A
    PLAYER is an id or a handle.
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
@_player
@click.option("--revoke-others", is_flag=True, help="After a leak: end every other way in.")
@with_service()
def issue_token(service: Service, who: str, revoke_others: bool) -> None:
    """Print a new token for a player."""
    player = account_named(service, id_in(who))
    token = administration.issue_token(service, player["id"], revoke_others=revoke_others)
    _print(id=player["id"], name=player["name"], token=token)


@command.command()
@_player
@with_service()
def reset_password(service: Service, who: str) -> None:
    """Remove a player's password, and print a one-time link with which they can set another.

    Unless CARDHOCKEY_PUBLIC_URL is set, put the server's address before the link.
    """
    player = account_named(service, id_in(who))
    code = administration.reset_password(service, player["id"])
    link = f"{service.config.public_url.rstrip('/')}/#/link/{code}"
    _print(id=player["id"], name=player["name"], link=link)


@command.command()
@_player
@with_service()
def suspend(service: Service, who: str) -> None:
    """Shut a player out and hide their public things. Nothing is deleted."""
    _set_suspended(service, who, suspended=True)


@command.command()
@_player
@with_service()
def restore(service: Service, who: str) -> None:
    """End a player's suspension."""
    _set_suspended(service, who, suspended=False)


@command.command()
@click.argument("id_", metavar="ID")
@click.argument("name")
@click.option("--handle", is_flag=True, help="Change a player's handle instead.")
@with_service()
def rename(service: Service, id_: str, name: str, handle: bool) -> None:
    """Give a player, a submission, a tournament or a ladder another NAME."""
    if handle:
        change_handle(service, account_named(service, id_in(id_))["id"], name)
    _print(renamed="handle" if handle else administration.rename(service, id_in(id_), name))


@command.command()
@click.option("--by", type=click.Choice(["storage", "sandbox"]), default="storage")
@click.option("--top", type=click.IntRange(1), default=20, metavar="N", help="How many to list.")
@with_service()
def usage(service: Service, by: str, top: int) -> None:
    """List the players who use the most storage or sandbox time.

    Storage is an estimate for their uploads, matches and contests. Sandbox time is that of up to a
    day, and counts against whoever uploaded the bot for a check, or made the match or contest.
    """
    amount = attrgetter("storage_mb" if by == "storage" else "sandbox_seconds")
    for each in nlargest(top, of_everyone(service), amount):
        _print(**each._asdict())


@command.command()
@_player
@_sure
@with_service()
def remove_player(service: Service, who: str, yes: bool) -> None:
    """Delete an account, as its owner could. A bot takes over its seats."""
    player = account_named(service, id_in(who))
    if students := len(service.reactions.derived_tokens(service, player["id"])):
        warn(f"{students} students' tokens end with it. `reset-password` lets a student back in.")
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


def _set_suspended(service: Service, who: str, *, suspended: bool) -> None:
    player = account_named(service, id_in(who))
    administration.set_suspended(service, player["id"], suspended=suspended)
    _print(id=player["id"], name=player["name"], suspended=suspended)


def _confirm(what: str, yes: bool) -> None:
    if not yes:
        click.confirm(f"Remove {what} for good?", abort=True, err=True)


def _print(**fields: object) -> None:
    print_json(fields)
