"""`cardhockey tournament upload` and `entries`: the bots that members have handed in."""

import json
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click
from tqdm import tqdm

from cardhockey.cli.tournament import options
from cardhockey.cli.tournament.scoreboard import name_of, printable
from cardhockey.client import Client, TournamentEntry

_POLL_SECONDS = 1
_UPLOAD_SECONDS = 300


@click.command()
@options.tournament
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--roster", type=click.File("rb"), help="The class list, if files are not named by label."
)
@click.option("--preview", is_flag=True, help="Show whose each file is, and upload nothing.")
@click.option("--replace", is_flag=True, help="Replace the bots that students handed in, too.")
@click.option("--no-wait", is_flag=True, help="Do not wait for the verdicts.")
@options.server
def upload(
    tournament_id: str,
    folder: Path,
    roster: BinaryIO | None,
    preview: bool,
    replace: bool,
    no_wait: bool,
    **server: Any,
) -> None:
    """Hand in the students' bots from a FOLDER, or a zip of it, and print each verdict.

    Each file, zip or subfolder goes to the student whose label is in its name. It is safe to run
    again.
    """
    with Client(**server, timeout=_UPLOAD_SECONDS) as client:
        report = client.tournaments.upload_folder(
            tournament_id,
            folder,
            roster=roster.read() if roster else b"",
            preview=preview,
            replace=replace,
        )
        for each in report.skipped:
            click.echo(f"Skipped {each.file!r}: {printable(each.reason)}.")
        if any(each.kept_own for each in report.items):
            click.echo("To replace the students' own bots too, add --replace.", err=True)
        if report.skipped and not roster and not all(e.file or e.kept_own for e in report.items):
            click.echo("For files named by student or login, add --roster FILE.", err=True)
        files = {each.entrant: each.file for each in report.items if each.file}
        if preview:
            for member in report.items:
                click.echo(f"{name_of(member.json)}: {printable(member.file or 'no file')}")
            click.echo(f"This is a preview. Students with a file: {len(files)}.")
            return
        found = list(report.items) if no_wait else _once_checked(client, tournament_id)
    click.echo("\n".join(_lines(found, files)))


@click.command()
@options.tournament
@options.server
@options.as_json
def entries(tournament_id: str, as_json: bool, **server: Any) -> None:
    """Print what each member has handed in. A member sees only their own, with its report."""
    with Client(**server) as client:
        found = client.tournaments.entries(tournament_id)
        if as_json:
            click.echo(json.dumps([each.json for each in found], ensure_ascii=False))
            return
        click.echo("\n".join(_lines(found, {})))
        latest = found[0].latest if len(found) == 1 else None
        if latest and latest.problem and (report := client.submissions.get(latest.id).report):
            click.echo("\n".join(["", *map(printable, report.text.splitlines())]))


@click.command()
@options.tournament
@click.argument("entrant", default="me")
@options.server
def take_back(tournament_id: str, entrant: str, **server: Any) -> None:
    """Take back the bot that you have handed in or, as the organiser, that an ENTRANT has."""
    with Client(**server) as client:
        client.tournaments.take_back(tournament_id, entrant)


def _once_checked(client: Client, tournament_id: str) -> Sequence[TournamentEntry]:
    with tqdm(desc="Checking", unit=" bots", leave=False, disable=None) as bar:
        while True:
            found = client.tournaments.entries(tournament_id)
            statuses = Counter(each.latest.status for each in found if each.latest)
            if not statuses["checking"]:
                return found
            bar.total = statuses.total()
            bar.update(bar.total - statuses["checking"] - bar.n)
            time.sleep(_POLL_SECONDS)


def _lines(found: Sequence[TournamentEntry], files: Mapping[str, str]) -> Iterator[str]:
    for each in found:
        source = f", {files[each.entrant]}" if each.entrant in files else ""
        yield printable(f"{name_of(each.json)}{source}: {_status(each)}")
    parts = Counter(each.plays for each in found)
    words = {
        "submission": "With an accepted bot",
        "checking": "Being checked",
        "remote": "Playing remotely",
        "left_out": "Left out",
    }
    yield ""
    totals = [f"{text}: {parts[part]}." for part, text in words.items() if parts[part]]
    yield " ".join(totals) or "There are no members whose bots you may see."


def _status(entry: TournamentEntry) -> str:
    if (latest := entry.latest) is None:
        return "nothing handed in"
    why = latest.problem and latest.problem.removeprefix("Rejected: ")
    sender = "" if latest.handed_in_by == entry.entrant else ", from the organiser,"
    parts = [f"{latest.id}{sender} is {latest.status}{f', since {why}' if why else '.'}"]
    if entry.submission and entry.submission != latest:
        parts.append(f"The earlier {entry.submission.id} stands.")
    return " ".join(parts)
