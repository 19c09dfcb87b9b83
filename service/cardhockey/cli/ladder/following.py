"""The subcommands for a ladder's members, and for anyone who watches."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from cardhockey.cli.tournament import options
from cardhockey.cli.tournament.scoreboard import name_of, printable, wait_for_end
from cardhockey.client import Client, Ladder, LadderEntry, LadderStanding, LadderVersion
from cardhockey.client.models import Model

_POLL_SECONDS = 0.5

_member = click.argument("member", default="me")


@click.command("list")
@options.server
@options.as_json
def mine(as_json: bool, **server: Any) -> None:
    """List the ladders that you organise, assist on or are a member of."""
    with Client(**server) as client:
        found = list(client.ladders.mine())
    _print(found, as_json, (f"{each.id}  {each.status:7}  {each.name}" for each in found))


@click.command()
@options.ladder
@options.server
def join(ladder_id: str, **server: Any) -> None:
    """Accept an invitation, or join an open ladder. Entering a version does this too."""
    with Client(**server) as client:
        client.ladders.join(ladder_id)


@click.command()
@options.ladder
@click.argument("submission")
@options.server
def enter(ladder_id: str, submission: str, **server: Any) -> None:
    """Make a SUBMISSION that you uploaded earlier your current version."""
    with Client(**server) as client:
        click.echo(printable(_entry(client.ladders.enter(ladder_id, submission))))


@click.command()
@options.ladder
@click.option("--settled", is_flag=True, help="First wait until no version is provisional.")
@options.server
@options.as_json
def standings(ladder_id: str, settled: bool, as_json: bool, **server: Any) -> None:
    """Print the standings."""

    def is_ready(found: Ladder) -> bool:
        versions = (row for row in found.standings if row.submission)
        return not settled or not any(row.provisional or row.rating is None for row in versions)

    with Client(**server) as client:
        found = _once(client, ladder_id, is_ready)
    if as_json:
        click.echo(json.dumps(found.json, ensure_ascii=False))
        return
    click.echo(f"{printable(found.name)} is {found.status}.")
    for row in found.standings:
        rank = f"{row.member_rank or '':4}{'=' if row.level_with_next else ' '}"
        click.echo(f"{rank} {_rating(row)}  {name_of(row.json)}{_marks(row)}")
    click.echo("A row with = cannot be told apart from the next.")


@click.command()
@options.ladder
@options.server
@options.as_json
def entries(ladder_id: str, as_json: bool, **server: Any) -> None:
    """Print what each member has entered. A member sees only their own."""
    with Client(**server) as client:
        found = client.ladders.entries(ladder_id)
    _print(found, as_json, map(_entry, found))


@click.command()
@options.ladder
@_member
@options.server
@options.as_json
def versions(ladder_id: str, member: str, as_json: bool, **server: Any) -> None:
    """Print how each of your versions rated, or a MEMBER's, and what went wrong with any."""
    with Client(**server) as client:
        found = client.ladders.versions(ladder_id, member)
    lines = []
    for each in found:
        when, status = each.entered_at.astimezone(), "current" if each.current else each.status
        lines.append(f"{each.id}  {when:%Y-%m-%d %H:%M}  {_rating(each)}  {status}{_marks(each)}")
        lines += (f"    {line}" for line in (each.problem or "").splitlines())
    _print(found, as_json, lines)


@click.command()
@options.ladder
@_member
@click.option("--submission", metavar="ID", help="Which version. Default: the current one.")
@options.server
@options.as_json
def losses(
    ladder_id: str, member: str, submission: str | None, as_json: bool, **server: Any
) -> None:
    """List matches that your version lost, for `cardhockey replay` and `cardhockey bot logs`."""
    with Client(**server) as client:
        found = client.ladders.losses(ladder_id, member, submission=submission)
        lines = (
            f"{client.url}/v1/matches/{each.id}  lost {each.goals_for}-{each.goals_against}"
            f"{' by forfeit' * (each.reason == 'forfeit')} to {each.opponent_name}"
            for each in found
        )
        _print(found, as_json, lines)


@click.command()
@options.ladder
@options.server
@options.as_json
def final(ladder_id: str, as_json: bool, **server: Any) -> None:
    """Wait for the close and for the end of the final, and print its table."""
    with Client(**server) as client:
        closed = _once(client, ladder_id, lambda found: found.status == "closed")
        if closed.final is None:
            raise click.ClickException("There is no final, since fewer than two had a version.")
        wait_for_end(client, client.tournaments.get(closed.final).json, as_json)


def _once(client: Client, ladder_id: str, is_ready: Callable[[Ladder], bool]) -> Ladder:
    said = None
    while not is_ready(found := client.ladders.get(ladder_id)):
        if found.held_up not in (None, said):
            click.echo(f"Waiting. {(said := found.held_up)}", err=True)
        time.sleep(_POLL_SECONDS)
    return found


def _print(found: Sequence[Model], as_json: bool, lines: Iterable[str]) -> None:
    if as_json:
        click.echo(json.dumps([each.json for each in found], ensure_ascii=False))
        return
    for line in lines:
        click.echo(printable(line))
    if not found:
        click.echo("There are none.", err=True)


def _entry(entry: LadderEntry) -> str:
    current, latest = entry.submission, entry.latest
    parts = [f"{current.id} plays{_marks(current)}"] if current else []
    if latest and latest != current:
        parts.append(f"{latest.id} is {latest.status}")
    said = "; ".join(parts) or "nothing entered"
    return f"{name_of(entry.json)}: {said if entry.status == 'entered' else entry.status}"


def _rating(row: LadderStanding | LadderVersion) -> str:
    if row.rating is None:
        return f"{'not rated':>21}"
    return f"{row.rating:+5.0f} {f'({row.rating_low:+.0f} to {row.rating_high:+.0f})':>15}"


def _marks(row: LadderStanding | LadderVersion) -> str:
    return ", provisional" * row.provisional + ", keeps faulting" * row.faulting
