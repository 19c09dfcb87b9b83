"""`cardhockey matches`, which lists a player's or a bot's past matches."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

from cardhockey.cli import filters
from cardhockey.cli.contest.options import as_json
from cardhockey.cli.options import id_in
from cardhockey.cli.servers import with_client
from cardhockey.cli.terminal import print_list
from cardhockey.client import Client, MatchSummary


@click.command()
@click.option("--player", metavar="ID", default="me", help="Whose matches. Default: your own.")
@click.option("--submission", metavar="ID", help="An uploaded bot's matches instead.")
@filters.filters
@filters.metadata
@filters.paging
@as_json
@with_client()
def command(
    client: Client, player: str, submission: str | None, limit: int, as_json: bool, **flags: Any
) -> None:
    """List past matches, for `cardhockey replay`. A contest's are under its own command."""
    of = client.submissions.matches if submission else client.matches.past
    found = list(islice(of(id_in(submission or player), **filters.given(flags)), limit))
    print_list(found, as_json, (filters.line_of(client.url, it, *_teams(it)) for it in found))


def _teams(match: MatchSummary) -> Iterator[str]:
    for seats in match.seats[::2], match.seats[1::2]:
        holders = ((seat.player or seat.bot, seat.guest) for seat in seats)
        yield " & ".join(dict.fromkeys(it.name if it else guest or "" for it, guest in holders))
