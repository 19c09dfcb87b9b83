import json
from pathlib import Path

import click

from cardhockey.app import accounts, administration, lobby
from cardhockey.app.tournaments import reading, upkeep
from cardhockey.cli import options
from cardhockey.cli.stores import opened_service

_sure = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@click.group()
def command() -> None:
    """Add and remove players, issue tokens, and remove tournaments.

    These work on the store itself, whether or not the service is running. They print JSON.
    """


@command.command()
@click.argument("name")
@click.option("--bot", is_flag=True, help="The account is for a program.")
@options.data_dir
@options.redis_url
def add_player(name: str, bot: bool, data_dir: Path | None, redis_url: str | None) -> None:
    """Open an account and print its token, even where registration is closed."""
    with opened_service(redis_url, data_dir, create=True) as service:
        player, token = accounts.open_account(service, name, bot=bot)
    _print(id=player["id"], name=player["name"], token=token)


@command.command()
@click.argument("text", default="")
@options.data_dir
@options.redis_url
def players(text: str, data_dir: Path | None, redis_url: str | None) -> None:
    """List the players whose name contains TEXT, or all of them."""
    with opened_service(redis_url, data_dir) as service:
        for player, name in administration.find_players(service, text):
            _print(id=player, name=name)


@command.command()
@click.argument("player_id")
@click.option("--revoke-others", is_flag=True, help="For a token that has leaked.")
@options.data_dir
@options.redis_url
def issue_token(
    player_id: str, revoke_others: bool, data_dir: Path | None, redis_url: str | None
) -> None:
    """Print a new token for a player."""
    with opened_service(redis_url, data_dir) as service:
        player = accounts.account(service, _bare(player_id))
        token = administration.issue_token(service, player["id"], revoke_others=revoke_others)
    _print(id=player["id"], name=player["name"], token=token)


@command.command()
@click.argument("player_id")
@_sure
@options.data_dir
@options.redis_url
def remove_player(player_id: str, yes: bool, data_dir: Path | None, redis_url: str | None) -> None:
    """Delete an account, as its owner could. A bot takes over its seats."""
    with opened_service(redis_url, data_dir) as service:
        player = accounts.account(service, _bare(player_id))
        _confirm(f"the player {player['name']!r}", yes)
        lobby.delete_account(service, player["id"])
    _print(id=player["id"], name=player["name"], removed=True)


@command.command()
@click.argument("tournament_id")
@_sure
@options.data_dir
@options.redis_url
def remove_tournament(
    tournament_id: str, yes: bool, data_dir: Path | None, redis_url: str | None
) -> None:
    """Delete a tournament, with those of its matches that no player sat in."""
    with opened_service(redis_url, data_dir) as service:
        stored = reading.find(service, _bare(tournament_id))
        name = stored.tournament.terms.name
        _confirm(f"the tournament {name!r}", yes)
        upkeep.remove(service, stored.id)
    _print(id=stored.id, name=name, removed=True)


def _bare(given: str) -> str:
    """An id as it may be pasted: in quotes, as `player:ID`, or at the end of a URL."""
    return given.strip().strip("\"'").rstrip("/").rpartition("/")[2].removeprefix("player:")


def _confirm(what: str, yes: bool) -> None:
    if not yes:
        click.confirm(f"Remove {what} for good?", abort=True, err=True)


def _print(**fields: object) -> None:
    click.echo(json.dumps(fields, ensure_ascii=False))
