"""`cardhockey matches`, which lists a player's or a bot's past matches."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

from cardhockey.cli import filters
from cardhockey.cli.bot import options
from cardhockey.cli.contest.options import as_json
from cardhockey.cli.terminal import print_list, printable
from cardhockey.client import Client, ClientError, MatchSummary


@click.command()
@click.option("--player", metavar="ID", default="me", help="Whose matches. Default: your own.")
@click.option("--submission", metavar="ID", help="An uploaded bot's matches instead.")
@filters.filters
@filters.metadata
@filters.paging
@as_json
@options.url
@options.token("Your account's.")
def command(
    player: str,
    submission: str | None,
    limit: int,
    as_json: bool,
    url: str,
    token: str | None,
    **flags: Any,
) -> None:
    """List past matches, for `cardhockey replay`. A contest's are under its own command."""
    try:
        with Client(url, token) as client:
            of = client.submissions.matches if submission else client.matches.past
            whose = options.id_in(submission or player.removeprefix("player:"))
            found = list(islice(of(whose, **filters.given(flags)), limit))
    except ClientError as error:
        raise click.ClickException(printable(str(error))) from None
    print_list(found, as_json, (filters.line_of(client.url, it, *_teams(it)) for it in found))


def _teams(match: MatchSummary) -> Iterator[str]:
    for seats in match.seats[::2], match.seats[1::2]:
        holders = ((seat.player or seat.bot, seat.guest) for seat in seats)
        yield " & ".join(dict.fromkeys(it.name if it else guest or "" for it, guest in holders))
