"""The subcommands of every contest: its matches, members and staff, and the bots handed in."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import click
from tqdm import tqdm

from cardhockey.cli import filters
from cardhockey.cli.contest import options
from cardhockey.cli.contest.options import contests
from cardhockey.cli.contest.scoreboard import name_of
from cardhockey.cli.terminal import print_lines, print_list
from cardhockey.client import ApiError, Client, Ladder, LadderEntry, RosterPreview, TournamentEntry
from cardhockey.client.connection import LONG_POLL_SECONDS
from cardhockey.tournaments.rules.entries import Part

shared = options.ContestGroup()

Entry = LadderEntry | TournamentEntry

_PLAYS: Mapping[Part, str] = {
    "submission": "With an accepted bot",
    "checking": "Being checked",
    "remote": "Playing remotely",
    "left_out": "Left out",
}
_WOULD_BE = {
    "new": "new",
    "carried": "carried over",
    "returning": "entered again",
    "entered": "entered already",
    "withdrawn": "left withdrawn",
}


@shared.subcommand("list", takes_id=False)
@click.option("--public", is_flag=True, help="List the public ones instead.")
@options.as_json
def list_contests(client: Client, public: bool, as_json: bool) -> None:
    """List those that you organise, assist on, are in or are invited to."""
    found: list[Any] = list(contests(client).public() if public else contests(client).mine())
    print_list(found, as_json, (f"{each.id}  {each.status:11}  {each.name}" for each in found))


@shared.subcommand()
@filters.filters
@filters.paging
@options.as_json
def matches(client: Client, contest_id: str, limit: int, as_json: bool, **flags: Any) -> None:
    """List its matches, for `cardhockey replay`. The staff may name a member by their label."""
    found = list(islice(contests(client).matches(contest_id, **filters.given(flags)), limit))
    names = {row.entrant: name_of(row) for row in contests(client).get(contest_id).standings}
    sides = (
        (each, names.get(each.home, each.home), names.get(each.away, each.away)) for each in found
    )
    print_list(found, as_json, (filters.line_of(client.url, *each) for each in sides))


@shared.subcommand()
@click.confirmation_option(prompt="Delete it for good, with its results, labels and real names?")
def delete(client: Client, contest_id: str) -> None:
    """Delete a contest, with its labels and real names. A ladder's final stays."""
    contests(client).delete(contest_id)


@shared.subcommand()
@click.argument("players", nargs=-1)
def assistants(client: Client, contest_id: str, players: tuple[str, ...]) -> None:
    """Make these PLAYERS the assistants, in place of any earlier ones."""
    contest = contests(client).set_assistants(contest_id, *options.entrants(players, "player"))
    click.echo(f"Assistants: {', '.join(contest.assistants) or 'none'}.")


@shared.subcommand()
@click.argument("entrants", nargs=-1, required=True)
def invite(client: Client, contest_id: str, entrants: tuple[str, ...]) -> None:
    """Invite players (player:ID) or, in a tournament, enter bots by name too."""
    bare = "player" if options.on_ladder() else "bot"
    contests(client).invite(contest_id, *options.entrants(entrants, bare))


@shared.subcommand()
def join(client: Client, contest_id: str) -> None:
    """Accept an invitation, or join an open contest. Handing in a bot does this too."""
    contests(client).join(contest_id)


@shared.subcommand()
@options.member
def withdraw(client: Client, contest_id: str, member: str) -> None:
    """Leave or, as the organiser, remove a MEMBER: a label, player:ID or a bot's name."""
    entered = {
        each["entrant"] for each in contests(client).get(contest_id).json.get("entrants", ())
    }
    bot = options.entrant(member.strip().lower())
    contests(client).withdraw(contest_id, bot if bot in entered else member)


@shared.subcommand()
@click.argument("member")
@click.argument("name")
def rename(client: Client, contest_id: str, member: str, name: str) -> None:
    """Give a MEMBER another public NAME. Name them by their label, or as player:ID."""
    contests(client).rename(contest_id, member, name)


@shared.subcommand()
@click.argument("student")
@click.argument("team", required=False)
@click.option("--alone", is_flag=True, help="Give them an entry of their own.")
def move(client: Client, contest_id: str, student: str, team: str | None, alone: bool) -> None:
    """Put a STUDENT in another TEAM, which may be a new one. Name both by their labels."""
    if alone == (team is not None):
        raise click.UsageError("Give either a TEAM or --alone.")
    contests(client).move(contest_id, student, team)
    click.echo(f"{student} is {'on their own' if alone else f'in {team}'}.")


@shared.subcommand()
def hide_names(client: Client, contest_id: str) -> None:
    """Make up a public name for everyone from a roster."""
    contests(client).hide_names(contest_id)


@shared.subcommand()
@click.argument("member")
@click.confirmation_option(prompt="Erase their label, real name, source and account for good?")
def erase(client: Client, contest_id: str, member: str) -> None:
    """Remove a MEMBER, with their label, real name and source. Results stay."""
    contests(client).erase(contest_id, member)


@shared.subcommand()
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--label", metavar="HEADING", help="The column that tells the rows apart.")
@click.option("--name", metavar="HEADING", help="The column of public names.")
@click.option("--team", metavar="HEADING", help="The column of teams, which share an entry each.")
@click.option("--anonymous", is_flag=True, help="Make up every public name.")
@click.option("--encoding", help="Such as windows-1250, if it is not Unicode or windows-1252.")
@options.accounts_from
@click.option("--preview", is_flag=True, help="Show how the file is read, and enter nobody.")
def roster(
    client: Client, contest_id: str, file: BinaryIO | None, preview: bool, **flags: Any
) -> None:
    """Enter each student in a CSV FILE or a workbook, and print the new tokens as CSV.

    With --accounts-from and no FILE, enter everyone from that contest's rosters.
    """
    if file is None and not flags["accounts_from"]:
        raise click.UsageError("Give a FILE, or --accounts-from.")
    content = file.read() if file else b""
    given = {flag: value for flag, value in flags.items() if value}
    report = contests(client).preview_roster(contest_id, content, **given)
    table = contests(client).roster_csv(contest_id, content, preview=preview, **given)
    for line in _report(report, preview):
        click.echo(line, err=True)
    click.echo(table, nl=False)


@shared.subcommand()
@click.argument("members", nargs=-1)
def links(client: Client, contest_id: str, members: tuple[str, ...]) -> None:
    """Make a one-time sign-in link for these MEMBERS or for all, and print them as CSV."""
    click.echo(contests(client).links_csv(contest_id, *members), nl=False)


def _report(reply: RosterPreview, preview: bool) -> Iterator[str]:
    if reply.label_column:
        names = repr(reply.name_column) if reply.name_column else "made up"
        teams = f" Teams: {reply.team_column!r}." if reply.team_column else ""
        yield f"Labels: {reply.label_column!r}. Public names: {names}.{teams}"
    for row in reply.skipped:
        yield f"Skipped line {row.line}, {row.text!r}: {row.reason}."
    yield from reply.notes
    if reply.likely_team_column:
        yield f"To do that, add --team {shlex.quote(reply.likely_team_column)}."
    if preview:
        counts = Counter(_WOULD_BE[each.account] for each in reply.items)
        accounts = ", ".join(f"{count} {kind}" for kind, count in counts.items()) or "none"
        yield f"This is a preview, and nobody was entered. Accounts: {accounts}."
    else:
        yield f"Students: {len(reply.items)}."
        if had := sum(each.account != "new" for each in reply.items):
            yield f"No token is shown for the {had} who had accounts. `links` signs them in."


@shared.subcommand(timeout=options.FILE_SECONDS)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--roster", type=click.File("rb"), help="The class list, if files are not named by label."
)
@click.option("--preview", is_flag=True, help="Show whose each file is, and upload nothing.")
@click.option("--replace", is_flag=True, help="Replace the bots that students handed in, too.")
@click.option("--no-wait", is_flag=True, help="Do not wait for the verdicts.")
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
        print_lines(f"{name_of(each)}: {each.file or 'no file'}" for each in report.items)
        click.echo(f"This is a preview. Students with a file: {len(files)}.")
    else:
        found = (
            contests(client).entries(contest_id) if no_wait else _once_checked(client, contest_id)
        )
        print_lines(_lines(found, files))


@shared.subcommand()
@click.argument("submission")
def enter(client: Client, contest_id: str, submission: str) -> None:
    """Hand in a SUBMISSION that you uploaded earlier, in place of your last."""
    entry = contests(client).hand_in(contest_id, submission)
    print_lines([f"{name_of(entry)}: {_status(entry)}"])


@shared.subcommand()
@options.as_json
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
            contest, found = contests(client).get(contest_id), contests(client).entries(contest_id)
            bots = [each.latest for each in found if each.latest]
            checking = [each.id for each in bots if each.status == "checking"]
            if not checking or contest.status == "cancelled":
                return found
            bar.total = len(bots)
            bar.update(len(bots) - len(checking) - bar.n)
            if isinstance(contest, Ladder):  # its entries show a verdict once it is an event there
                client.ladders.events(contest_id, after=contest.version, wait=LONG_POLL_SECONDS)
            else:
                _wait_for_check(client, checking[0])


def _wait_for_check(client: Client, submission_id: str) -> None:
    try:
        client.submissions.get(submission_id, wait=LONG_POLL_SECONDS)
    except ApiError as error:
        if error.status != 404:  # a student may replace a bot, and delete it
            raise


def _lines(found: Sequence[Entry], files: Mapping[str, str]) -> Iterator[str]:
    for each in found:
        source = f", {files[each.entrant]}" if each.entrant in files else ""
        yield f"{name_of(each)}{source}: {_status(each)}"
    if ways := Counter(each.plays for each in found if isinstance(each, TournamentEntry)):
        yield ""
        yield " ".join(f"{words}: {ways[way]}." for way, words in _PLAYS.items() if ways[way])


def _status(entry: Entry) -> str:
    if isinstance(entry, LadderEntry) and entry.status != "entered":
        return entry.status
    if (latest := entry.latest) is None:
        return "nothing entered"
    own = {entry.entrant, *(each.entrant for each in entry.students)}
    sender = "" if latest.handed_in_by in own else ", from the staff,"
    why = "."
    if latest.status == "rejected" and latest.problem:
        why = f", since {latest.problem.removeprefix('Rejected: ')}"
    parts = [f"{latest.id}{sender} is {latest.status}{why}"]
    if entry.submission and entry.submission != latest:
        parts.append(f"The earlier {entry.submission.id} stands.")
    if isinstance(entry, LadderEntry) and entry.submission and entry.submission.faulting:
        parts.append("It keeps faulting.")
    return " ".join(parts)
