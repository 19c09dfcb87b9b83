"""The subcommands for a ladder's organiser and assistants."""

from typing import Any, BinaryIO

import click

from cardhockey.cli.bot.options import RULESET, as_fuel
from cardhockey.cli.tournament import options
from cardhockey.cli.tournament.start_times import describe_time, read_deadline
from cardhockey.client import Client

_DOWNLOAD_SECONDS = 300

_closes_at = click.option("--closes-at", metavar="TIME", help='Such as "2027-01-10 18:00".')


@click.command()
@click.option("--name")
@click.option("--ruleset", type=RULESET)
@_closes_at
@options.time_zone
@click.option("--open", "is_open", is_flag=True, help="Let anyone who has the id join.")
@click.option("--public", is_flag=True, help="List it.")
@click.option("--house-bots", metavar="BOTS", help="Default: counter,greedy,random.")
@click.option("--move-fuel", callback=as_fuel, metavar="N", help="A version's fuel for a move.")
@click.option("--memory-mb", type=click.IntRange(1), metavar="MB", help="Its memory for a seat.")
@options.server
def create(url: str, token: str | None, time_zone: str | None, **terms: Any) -> None:
    """Create a ladder, and print its id."""
    terms["registration"] = "open" if terms.pop("is_open") else "invited"
    terms["visibility"] = "public" if terms.pop("public") else "unlisted"
    if terms["house_bots"] is not None:
        terms["house_bots"] = options.entrants([terms["house_bots"]])
    if terms["closes_at"] is not None:
        terms["closes_at"] = read_deadline(terms["closes_at"], time_zone)
    with Client(url, token) as client:
        made = client.ladders.create(**terms)
    click.echo(_close(made.json["closes_at"], time_zone), err=True)
    click.echo(made.id)


@click.command()
@options.ladder
@click.argument("players", nargs=-1, required=True)
@options.server
def invite(ladder_id: str, players: tuple[str, ...], **server: Any) -> None:
    """Invite PLAYERS who have accounts already, by their ids."""
    with Client(**server) as client:
        client.ladders.invite(ladder_id, *map(_player, players))


@click.command()
@options.ladder
@click.argument("players", nargs=-1)
@options.server
def assistants(ladder_id: str, players: tuple[str, ...], **server: Any) -> None:
    """Make these PLAYERS the assistants, in place of any earlier ones."""
    with Client(**server) as client:
        named = client.ladders.set_assistants(ladder_id, *map(_player, players)).json["assistants"]
    click.echo(f"Assistants: {', '.join(named) or 'none'}.")


@click.command()
@options.ladder
@_closes_at
@options.time_zone
@click.option("--by-hand", is_flag=True, help="Clear the time, so that it waits for `close`.")
@options.server
def reschedule(
    ladder_id: str, closes_at: str | None, time_zone: str | None, by_hand: bool, **server: Any
) -> None:
    """Set, move or clear the time at which a ladder closes by itself."""
    if by_hand == (closes_at is not None):
        raise click.UsageError("Give either --closes-at or --by-hand.")
    moment = None if closes_at is None else read_deadline(closes_at, time_zone)
    with Client(**server) as client:
        click.echo(
            _close(client.ladders.reschedule(ladder_id, moment).json["closes_at"], time_zone)
        )


@click.command()
@options.ladder
@click.argument("member")
@click.option("--until", metavar="TIME", help='Such as "2027-01-12 18:00".')
@options.time_zone
@click.option("--end", is_flag=True, help="Take the extension back.")
@options.server
def extend(
    ladder_id: str, member: str, until: str | None, time_zone: str | None, end: bool, **server: Any
) -> None:
    """Give one MEMBER longer. Name them by their label, or as player:ID."""
    if end == (until is not None):
        raise click.UsageError("Give either --until or --end.")
    moment = None if until is None else read_deadline(until, time_zone)
    with Client(**server) as client:
        client.ladders.extend(ladder_id, member, moment)
    said = f"may enter until {describe_time(moment, time_zone)}" if moment else "has no extension"
    click.echo(f"{member} {said}.")


@click.command()
@options.ladder
@click.argument("member", default="me")
@options.server
def withdraw(ladder_id: str, member: str, **server: Any) -> None:
    """Leave a ladder or, as its organiser, remove a MEMBER."""
    with Client(**server) as client:
        client.ladders.withdraw(ladder_id, member)


@click.command()
@options.ladder
@options.server
def close(ladder_id: str, **server: Any) -> None:
    """Close a ladder now. Extensions stand."""
    with Client(**server) as client:
        closed = client.ladders.close(ladder_id)
    if closed.status == "closing":
        click.echo("It is closing. The final waits for extensions and for checks.")
    else:
        click.echo(f"It is closed. The final: {closed.final or 'none, as it needs two versions'}.")


@click.command()
@options.ladder
@options.server
def grades(ladder_id: str, **server: Any) -> None:
    """Print a CSV file for grading, with a row for each member."""
    with Client(**server) as client:
        click.echo(client.ladders.grades(ladder_id), nl=False)


@click.command()
@options.ladder
@click.argument("file", type=click.File("wb"))
@options.server
def sources(ladder_id: str, file: BinaryIO, **server: Any) -> None:
    """Save every member's current version in a zip FILE."""
    with Client(**server, timeout=_DOWNLOAD_SECONDS) as client:
        content = client.ladders.sources(ladder_id)
    file.write(content)


@click.command()
@options.ladder
@click.confirmation_option(prompt="Delete the ladder, with its ratings and grades?")
@options.server
def delete(ladder_id: str, **server: Any) -> None:
    """Delete a ladder and its matches. Its final stays, with no labels."""
    with Client(**server) as client:
        client.ladders.delete(ladder_id)


def _player(text: str) -> str:
    return text if ":" in text or text == "me" else f"player:{text}"


def _close(at: str | None, zone: str | None) -> str:
    return f"It closes at {describe_time(at, zone)}." if at else "It waits to be closed by hand."
