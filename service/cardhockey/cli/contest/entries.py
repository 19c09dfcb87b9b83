"""The subcommands for the bots that members hand in."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

import click
from tqdm import tqdm

from cardhockey.cli.contest import options
from cardhockey.cli.contest.options import contests
from cardhockey.cli.contest.printing import name_of, print_lines, print_list
from cardhockey.client import Client, LadderEntry, TournamentEntry
from cardhockey.tournaments.rules.entries import Part

Entry = LadderEntry | TournamentEntry

_POLL_SECONDS = 1
_PLAYS: Mapping[Part, str] = {
    "submission": "With an accepted bot",
    "checking": "Being checked",
    "remote": "Playing remotely",
    "left_out": "Left out",
}


@click.command()
@options.contest
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--roster", type=click.File("rb"), help="The class list, if files are not named by label."
)
@click.option("--preview", is_flag=True, help="Show whose each file is, and upload nothing.")
@click.option("--replace", is_flag=True, help="Replace the bots that students handed in, too.")
@click.option("--no-wait", is_flag=True, help="Do not wait for the verdicts.")
@options.with_client_for_files
def upload(
    client: Client,
    contest_id: str,
    folder: Path,
    roster: BinaryIO | None,
    no_wait: bool,
    **how: bool,
) -> None:
    """Hand in the students' bots from a FOLDER, or a zip of it, and print each verdict.

    Each file, zip or subfolder goes to the student whose label is in its name. It is safe to run
    again.
    """
    class_list = roster.read() if roster else b""
    report = contests(client).upload_folder(contest_id, folder, roster=class_list, **how)
    print_lines(f"Skipped {each.file!r}: {each.reason}." for each in report.skipped)
    if any(each.kept_own for each in report.items):
        click.echo("To replace the students' own bots too, add --replace.", err=True)
    if report.skipped and not roster and not all(e.file or e.kept_own for e in report.items):
        click.echo("For files named by student or login, add --roster FILE.", err=True)
    files = {each.entrant: each.file for each in report.items if each.file}
    if how["preview"]:
        print_lines(f"{name_of(each.json)}: {each.file or 'no file'}" for each in report.items)
        click.echo(f"This is a preview. Students with a file: {len(files)}.")
    else:
        found = (
            contests(client).entries(contest_id) if no_wait else _once_checked(client, contest_id)
        )
        print_lines(_lines(found, files))


@click.command()
@options.contest
@click.argument("submission")
@options.with_client
def enter(client: Client, contest_id: str, submission: str) -> None:
    """Hand in a SUBMISSION that you uploaded earlier, in place of your last."""
    entry = contests(client).hand_in(contest_id, submission)
    print_lines([f"{name_of(entry.json)}: {_status(entry)}"])


@click.command()
@options.contest
@options.as_json
@options.with_client
def entries(client: Client, contest_id: str, as_json: bool) -> None:
    """Print what each member has handed in. A member sees only their own, with its report."""
    found = contests(client).entries(contest_id)
    print_list(found, as_json, _lines(found, {}))
    latest = found[0].latest if len(found) == 1 and not as_json else None
    report = latest and latest.status == "rejected" and client.submissions.get(latest.id).report
    if report:
        print_lines(["", *report.text.splitlines()])


def _once_checked(client: Client, contest_id: str) -> Sequence[Entry]:
    with tqdm(desc="Checking", unit=" bots", leave=False, disable=None) as bar:
        while True:
            found = contests(client).entries(contest_id)
            statuses = Counter(each.latest.status for each in found if each.latest)
            if not statuses["checking"]:
                return found
            bar.total = statuses.total()
            bar.update(bar.total - statuses["checking"] - bar.n)
            time.sleep(_POLL_SECONDS)


def _lines(found: Sequence[Entry], files: Mapping[str, str]) -> Iterator[str]:
    for each in found:
        source = f", {files[each.entrant]}" if each.entrant in files else ""
        yield f"{name_of(each.json)}{source}: {_status(each)}"
    if ways := Counter(each.plays for each in found if isinstance(each, TournamentEntry)):
        yield ""
        yield " ".join(f"{words}: {ways[way]}." for way, words in _PLAYS.items() if ways[way])


def _status(entry: Entry) -> str:
    if isinstance(entry, LadderEntry) and entry.status != "entered":
        return entry.status
    if (latest := entry.latest) is None:
        return "nothing entered"
    sender = "" if latest.json["handed_in_by"] == entry.entrant else ", from the staff,"
    why = "."
    if latest.status == "rejected" and latest.problem:
        why = f", since {latest.problem.removeprefix('Rejected: ')}"
    parts = [f"{latest.id}{sender} is {latest.status}{why}"]
    if entry.submission and entry.submission != latest:
        parts.append(f"The earlier {entry.submission.id} stands.")
    if isinstance(entry, LadderEntry) and entry.submission and entry.submission.faulting:
        parts.append("It keeps faulting.")
    return " ".join(parts)


COMMANDS = [upload, enter, entries]
