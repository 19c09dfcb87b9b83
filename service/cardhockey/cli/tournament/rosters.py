"""`cardhockey tournament roster`: the accounts go to standard output, and the report beside it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, BinaryIO

import click

from cardhockey.cli.tournament.options import accounts_from, server, tournament
from cardhockey.client import Client
from cardhockey.client.connection import Connection, path_to
from cardhockey.engine.plain import Json

_WOULD_BE = {
    "new": "new",
    "carried": "carried over",
    "returning": "entered again",
    "entered": "entered already",
    "withdrawn": "left withdrawn",
}


def roster_commands(collection: str) -> list[click.Command]:
    """For `tournaments` or for `ladders`."""

    @click.command()
    @tournament
    @server
    @click.argument("file", type=click.File("rb"), required=False)
    @click.option("--label", metavar="HEADING", help="The column that tells the rows apart.")
    @click.option("--name", metavar="HEADING", help="The column of public names.")
    @click.option("--anonymous", is_flag=True, help="Make up every public name.")
    @click.option("--encoding", help="Such as windows-1250, if it is not Unicode or windows-1252.")
    @accounts_from
    @click.option("--preview", is_flag=True, help="Show how the file is read, and enter nobody.")
    def roster(
        tournament_id: str, file: BinaryIO | None, url: str, token: str | None, **options: Any
    ) -> None:
        """Enter a bot account for each student in a CSV FILE, and print their tokens as CSV.

        With --accounts-from and no FILE, enter everyone from that event's rosters.
        """
        if file is None and not options["accounts_from"]:
            raise click.UsageError("Give a FILE, or --accounts-from.")
        path = path_to(collection, tournament_id, "roster")
        query = {option: value for option, value in options.items() if value}
        parts: Json = {"content": file.read() if file else b"", "params": query}
        with closing(Connection(url, patience=30, timeout=30, transport=None)) as connection:
            connection.token = token
            reply = connection.call("POST", path, **parts)
            for line in _report(reply, options["preview"]):
                click.echo(line, err=True)
            # Sending it again changes nothing, and gets the spreadsheet as the service writes it.
            spreadsheet = connection.send("POST", path, headers={"Accept": "text/csv"}, **parts)
            click.echo(spreadsheet.content, nl=False)

    @click.command()
    @tournament
    @click.argument("member")
    @click.argument("name")
    @server
    def rename(tournament_id: str, member: str, name: str, **server: Any) -> None:
        """Give a MEMBER another public NAME. Name them by their label, or as player:ID."""
        with Client(**server) as client:
            getattr(client, collection).rename(tournament_id, member, name)

    @click.command()
    @tournament
    @server
    def hide_names(tournament_id: str, **server: Any) -> None:
        """Make up a public name for everyone from a roster."""
        with Client(**server) as client:
            getattr(client, collection).hide_names(tournament_id)

    @click.command()
    @tournament
    @click.argument("member")
    @click.confirmation_option(prompt="Erase their label, real name, source and account for good?")
    @server
    def erase(tournament_id: str, member: str, **server: Any) -> None:
        """Remove a MEMBER, with their label, real name and source. Results stay."""
        with Client(**server) as client:
            getattr(client, collection).erase(tournament_id, member)

    return [roster, rename, hide_names, erase]


def _report(reply: Json, preview: bool) -> Iterator[str]:
    if labels := reply.get("label_column"):
        names = reply["name_column"]
        yield f"Labels: {labels!r}. Public names: {repr(names) if names else 'made up'}."
    for row in reply.get("skipped", ()):
        yield f"Skipped line {row['line']}, {row['text']!r}: {row['reason']}."
    yield from reply.get("notes", ())
    if preview:
        counts = Counter(_WOULD_BE.get(each["account"], "other") for each in reply["items"])
        accounts = ", ".join(f"{count} {kind}" for kind, count in counts.items()) or "none"
        yield f"This is a preview, and nobody was entered. Accounts: {accounts}."
    else:
        yield f"Students: {len(reply['items'])}."
