"""The subcommands for who is in a contest, who runs it, and which contests there are."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from cardhockey.cli.contest import options
from cardhockey.cli.contest.options import contests
from cardhockey.cli.contest.printing import print_list
from cardhockey.client import Client, Roster, RosterPreview

_WOULD_BE = {
    "new": "new",
    "carried": "carried over",
    "returning": "entered again",
    "entered": "entered already",
    "withdrawn": "left withdrawn",
}


@click.command("list")
@click.option("--public", is_flag=True, help="List the public ones instead.")
@options.as_json
@options.with_client
def list_contests(client: Client, public: bool, as_json: bool) -> None:
    """List those that you organise, assist on, are in or are invited to."""
    found: list[Any] = list(contests(client).public() if public else contests(client).mine())
    print_list(found, as_json, (f"{each.id}  {each.status:11}  {each.name}" for each in found))


@click.command()
@options.contest
@click.confirmation_option(prompt="Delete it for good, with its results, labels and real names?")
@options.with_client
def delete(client: Client, contest_id: str) -> None:
    """Delete a contest, with its labels and real names. A ladder's final stays."""
    contests(client).delete(contest_id)


@click.command()
@options.contest
@click.argument("players", nargs=-1)
@options.with_client
def assistants(client: Client, contest_id: str, players: tuple[str, ...]) -> None:
    """Make these PLAYERS the assistants, in place of any earlier ones."""
    contest = contests(client).set_assistants(contest_id, *options.entrants(players, "player"))
    click.echo(f"Assistants: {', '.join(contest.json['assistants']) or 'none'}.")


@click.command()
@options.contest
@click.argument("entrants", nargs=-1, required=True)
@options.with_client
def invite(client: Client, contest_id: str, entrants: tuple[str, ...]) -> None:
    """Invite players (player:ID) or, in a tournament, enter bots by name too."""
    bare = "player" if options.on_ladder() else "bot"
    contests(client).invite(contest_id, *options.entrants(entrants, bare))


@click.command()
@options.contest
@options.with_client
def join(client: Client, contest_id: str) -> None:
    """Accept an invitation, or join an open contest. Handing in a bot does this too."""
    contests(client).join(contest_id)


@click.command()
@options.contest
@options.member
@options.with_client
def withdraw(client: Client, contest_id: str, member: str) -> None:
    """Leave or, as the organiser, remove a MEMBER: a label, player:ID or a bot's name."""
    entered = {
        each["entrant"] for each in contests(client).get(contest_id).json.get("entrants", ())
    }
    bot = options.entrant(member.strip().lower())
    contests(client).withdraw(contest_id, bot if bot in entered else member)


@click.command()
@options.contest
@click.argument("member")
@click.argument("name")
@options.with_client
def rename(client: Client, contest_id: str, member: str, name: str) -> None:
    """Give a MEMBER another public NAME. Name them by their label, or as player:ID."""
    contests(client).rename(contest_id, member, name)


@click.command()
@options.contest
@options.with_client
def hide_names(client: Client, contest_id: str) -> None:
    """Make up a public name for everyone from a roster."""
    contests(client).hide_names(contest_id)


@click.command()
@options.contest
@click.argument("member")
@click.confirmation_option(prompt="Erase their label, real name, source and account for good?")
@options.with_client
def erase(client: Client, contest_id: str, member: str) -> None:
    """Remove a MEMBER, with their label, real name and source. Results stay."""
    contests(client).erase(contest_id, member)


@click.command()
@options.contest
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--label", metavar="HEADING", help="The column that tells the rows apart.")
@click.option("--name", metavar="HEADING", help="The column of public names.")
@click.option("--anonymous", is_flag=True, help="Make up every public name.")
@click.option("--encoding", help="Such as windows-1250, if it is not Unicode or windows-1252.")
@options.accounts_from
@click.option("--preview", is_flag=True, help="Show how the file is read, and enter nobody.")
@options.with_client
def roster(
    client: Client, contest_id: str, file: BinaryIO | None, preview: bool, **flags: Any
) -> None:
    """Enter a bot account for each student in a CSV FILE, and print their tokens as CSV.

    With --accounts-from and no FILE, enter everyone from that contest's rosters.
    """
    if file is None and not flags["accounts_from"]:
        raise click.UsageError("Give a FILE, or --accounts-from.")
    content = file.read() if file else b""
    given = {flag: value for flag, value in flags.items() if value}
    send = contests(client).preview_roster if preview else contests(client).roster
    for line in _report(send(contest_id, content, **given)):
        click.echo(line, err=True)
    # Sending it again changes nothing, and gets the spreadsheet as the service writes it.
    click.echo(contests(client).roster_csv(contest_id, content, preview=preview, **given), nl=False)


def _report(reply: Roster | RosterPreview) -> Iterator[str]:
    if reply.label_column:
        names = repr(reply.name_column) if reply.name_column else "made up"
        yield f"Labels: {reply.label_column!r}. Public names: {names}."
    for row in reply.skipped:
        yield f"Skipped line {row.line}, {row.text!r}: {row.reason}."
    yield from reply.notes
    if isinstance(reply, RosterPreview):
        counts = Counter(_WOULD_BE[each.account] for each in reply.items)
        accounts = ", ".join(f"{count} {kind}" for kind, count in counts.items()) or "none"
        yield f"This is a preview, and nobody was entered. Accounts: {accounts}."
    else:
        yield f"Students: {len(reply.items)}."


COMMANDS = [
    *(list_contests, delete, assistants, invite, join, withdraw),
    *(rename, hide_names, erase, roster),
]
