"""`cardhockey ladder`: what only a ladder has, beside the subcommands of every contest."""

from collections import deque
from collections.abc import Callable
from datetime import timedelta
from typing import Any, BinaryIO

import click

from cardhockey.cli.contest import options
from cardhockey.cli.contest.commands import shared
from cardhockey.cli.contest.scoreboard import name_of, wait_for_end
from cardhockey.cli.contest.times import describe_time, read_time
from cardhockey.cli.contest.waiting import as_it_changes
from cardhockey.cli.terminal import print_json, print_list
from cardhockey.client import Client, Estimate, Ladder, LadderStanding, LadderVersion

final_matches = click.option(
    "--final-matches", type=int, metavar="N", help="For each version. At first: 400."
)
baseline_pairs = click.option(
    "--baseline-pairs", type=int, metavar="N", help="Against each baseline. At first: 100."
)


@click.group("ladder", cls=options.ContestGroup, commands=dict(shared.commands))
def command() -> None:
    """Run a standing ladder for a course or a contest, or take part in one."""


@command.subcommand(takes_id=False)
@options.terms
@options.time("--closes-at")
@click.option("--house-bots", metavar="BOTS", help="Default: counter,greedy,random.")
@click.option(
    "--baselines",
    metavar="BOTS",
    help="What entries are scored against: house bots, or ids of your uploads. Default: the above.",
)
@final_matches
@baseline_pairs
@options.accounts_from
def create(client: Client, time_zone: str | None, **flags: Any) -> None:
    """Create a ladder, and print its id.

    With --accounts-from it is that class's next, with the same teams, assistants and terms.
    """
    terms = options.given_terms(flags)
    if "house_bots" in terms:
        terms["house_bots"] = options.entrants([terms["house_bots"]])
    if "baselines" in terms:
        terms["baselines"] = terms["baselines"].replace(",", " ").split()
    if "closes_at" in terms:
        terms["closes_at"] = read_time(terms["closes_at"], time_zone)
    made = client.ladders.create(**terms)
    click.echo(_describe_close(made, time_zone), err=True)
    click.echo(made.id)


@command.subcommand()
@options.time("--closes-at")
@click.option("--by-hand", is_flag=True, help="Clear the time, so that it waits for `close`.")
def reschedule(
    client: Client, contest_id: str, closes_at: str | None, time_zone: str | None, by_hand: bool
) -> None:
    """Set, move or clear the time at which a ladder closes by itself."""
    if by_hand == (closes_at is not None):
        raise click.UsageError("Give either --closes-at or --by-hand.")
    moment = None if closes_at is None else read_time(closes_at, time_zone)
    click.echo(_describe_close(client.ladders.reschedule(contest_id, moment), time_zone))


@command.subcommand()
@click.argument("member")
@options.time("--until")
@click.option("--end", is_flag=True, help="Take the extension back.")
def extend(
    client: Client,
    contest_id: str,
    member: str,
    until: str | None,
    time_zone: str | None,
    end: bool,
) -> None:
    """Give one MEMBER longer. Name them by their label, or as player:ID."""
    if end == (until is not None):
        raise click.UsageError("Give either --until or --end.")
    moment = None if until is None else read_time(until, time_zone)
    client.ladders.extend(contest_id, member, moment)
    said = f"may enter until {describe_time(moment, time_zone)}" if moment else "has no extension"
    click.echo(f"{member} {said}.")


@command.subcommand()
@final_matches
@baseline_pairs
def estimate(client: Client, contest_id: str, **flags: Any) -> None:
    """Say how long the ladder and its final will take. The flags change the final's size."""
    size = {name: value for name, value in flags.items() if value is not None}
    found = (
        client.ladders.size_final(contest_id, **size) if size else client.ladders.get(contest_id)
    )
    click.echo(f"Left to play: {_describe_work(found.estimate)}.")
    if ending := found.estimate.final:
        click.echo(f"If it closed now: {_describe_work(ending)}.")
        if ending.final_margin:
            click.echo(f"A score in the final would be good to ±{ending.final_margin:.1%}.")
        click.echo(f"A score against a baseline would be good to ±{ending.baseline_margin:.1%}.")


@command.subcommand()
def close(client: Client, contest_id: str) -> None:
    """Close a ladder now. Extensions stand."""
    closed = client.ladders.close(contest_id)
    if closed.status == "closing":
        click.echo("It is closing. The final waits for extensions and for checks.")
    else:
        click.echo(f"It is closed. The final: {closed.final or 'none, as it needs two versions'}.")


@command.subcommand()
@click.option("--settled", is_flag=True, help="First wait until nothing is left to play.")
@options.as_json
def standings(client: Client, contest_id: str, settled: bool, as_json: bool) -> None:
    """Print the standings."""
    found = _wait_until(client, contest_id, lambda it: not settled or _is_at_rest(client, it))
    if as_json:
        print_json(found.json)
        return
    click.echo(f"{found.name} is {found.status}.")
    for row in found.standings:
        rank = f"{row.member_rank or '':4}{'=' if row.level_with_next else ' '}"
        click.echo(f"{rank} {_rating(row)}{_margin(row)}  {name_of(row)}{_marks(row)}")
    click.echo("The range is from the anchor, and ± is for comparing members.")
    click.echo("A row with = cannot be told apart from the next.")


@command.subcommand()
@options.member
@options.as_json
def versions(client: Client, contest_id: str, member: str, as_json: bool) -> None:
    """Print how each of your versions rated, or a MEMBER's, and what went wrong with any."""
    found = client.ladders.versions(contest_id, member)
    lines = []
    for each in found:
        when, status = each.entered_at.astimezone(), "current" if each.current else each.status
        lines.append(f"{each.id}  {when:%Y-%m-%d %H:%M}  {_rating(each)}  {status}{_marks(each)}")
        lines += (
            f"    against {it.name}: {it.score:.0%} ({it.low:.0%} to {it.high:.0%})"
            f" in {it.matches} matches"
            for it in each.baselines
            if it.matches
        )
        lines += (f"    {line}" for line in (each.problem or "").splitlines())
    print_list(found, as_json, lines)


@command.subcommand()
@options.member
@click.option("--submission", metavar="ID", help="Which version. Default: the current one.")
@options.as_json
def losses(
    client: Client, contest_id: str, member: str, submission: str | None, as_json: bool
) -> None:
    """List matches that your version lost, for `cardhockey replay` and `cardhockey bot logs`."""
    found = client.ladders.losses(contest_id, member, submission=submission)
    lines = (
        f"{client.url}/v1/matches/{each.id}  lost {each.goals_for}-{each.goals_against}"
        f"{' by forfeit' * (each.reason == 'forfeit')} to {each.opponent_name}"
        for each in found
    )
    print_list(found, as_json, lines)


@command.subcommand()
@options.as_json
def final(client: Client, contest_id: str, as_json: bool) -> None:
    """Wait for the close and until everything is played, and print the final's table."""
    closed = _wait_until(client, contest_id, lambda found: found.status == "closed")
    if closed.final is None:
        raise click.ClickException("There is no final, since fewer than two had a version.")
    wait_for_end(client, client.tournaments.get(closed.final), as_json)
    if closed.baseline_tournament:
        click.echo("Waiting for the matches against the baselines.", err=True)
        rest = client.tournaments.get(closed.baseline_tournament)
        deque(client.tournaments.follow(rest.id, after=rest.version), maxlen=0)


@command.subcommand()
@click.option(
    "--columns", metavar="HEADINGS", help="Only these and the roster's own, for your platform."
)
def grades(client: Client, contest_id: str, columns: str | None) -> None:
    """Print a CSV file for grading, with a row for each student."""
    click.echo(client.ladders.grades(contest_id, columns or ""), nl=False)


@command.subcommand(timeout=options.FILE_SECONDS)
@click.argument("file", type=click.File("wb"))
def sources(client: Client, contest_id: str, file: BinaryIO) -> None:
    """Save every member's current version in a zip FILE."""
    content = client.ladders.sources(contest_id)  # first, so a refusal leaves the file as it is
    file.write(content)


def _wait_until(client: Client, contest_id: str, is_ready: Callable[[Ladder], bool]) -> Ladder:
    said = None
    for found in as_it_changes(client.ladders, client.ladders.get(contest_id)):
        if is_ready(found):
            break
        if found.held_up not in (None, said):
            click.echo(f"Waiting. {(said := found.held_up)}", err=True)
    return found


def _is_at_rest(client: Client, ladder: Ladder) -> bool:
    """A version is not in the standings until it is accepted, which may be after this view."""
    entries = client.ladders.entries(ladder.id) if ladder.settled and client.token else []
    is_checking = any(each.latest and each.latest.status == "checking" for each in entries)
    return (
        ladder.settled
        and not is_checking
        and client.ladders.get(ladder.id).version == ladder.version
    )


def _describe_work(work: Estimate) -> str:
    taking = f", in about {timedelta(seconds=work.seconds_left)}" if work.seconds_left else ""
    return f"{work.matches_left:,} matches{taking}"


def _describe_close(ladder: Ladder, zone: str | None) -> str:
    at = ladder.json["closes_at"]
    return f"It closes at {describe_time(at, zone)}." if at else "It waits to be closed by hand."


def _rating(row: LadderStanding | LadderVersion) -> str:
    if row.rating is None:
        return f"{'not rated':>21}"
    return f"{row.rating:+5.0f} {f'({row.rating_low:+.0f} to {row.rating_high:+.0f})':>15}"


def _margin(row: LadderStanding) -> str:
    return f"{f'±{row.rating_margin:.0f}' if row.submission and row.rating_margin else '':>6}"


def _marks(row: LadderStanding | LadderVersion) -> str:
    return ", provisional" * row.provisional + ", keeps faulting" * row.faulting
