"""`cardhockey tournament`: what only a tournament has, beside the subcommands of every contest."""

from pathlib import Path
from typing import Any, BinaryIO

import click

from cardhockey.cli.contest import options
from cardhockey.cli.contest.commands import invite, shared
from cardhockey.cli.contest.scoreboard import presence_table, wait_for_end
from cardhockey.cli.contest.times import describe_start, read_time
from cardhockey.cli.options import all_of, data_dir, redis_url
from cardhockey.cli.terminal import print_json, print_list
from cardhockey.client import ApiError, Client, Tournament
from cardhockey.engine import Refusal
from cardhockey.engine.plain import Json
from cardhockey.tournaments.rules.tournament_file import MAX_FILE_BYTES, read_tournament_file


@click.group("tournament", cls=options.ContestGroup, commands={**shared.commands, "add": invite})
def command() -> None:
    """Organise a tournament on a server, and follow it."""


@command.subcommand()
@options.as_json
def start(client: Client, contest_id: str, as_json: bool) -> None:
    """Start a tournament, wait for its end, and print the table."""
    wait_for_end(client, client.tournaments.start(contest_id), as_json)


@command.subcommand()
@options.as_json
def watch(client: Client, contest_id: str, as_json: bool) -> None:
    """Wait for the end of a tournament, and print the table."""
    wait_for_end(client, client.tournaments.get(contest_id), as_json)


@command.subcommand()
@options.time("--starts-at")
@click.option("--by-hand", is_flag=True, help="Clear the time, so that it waits for `start`.")
def reschedule(
    client: Client, contest_id: str, starts_at: str | None, time_zone: str | None, by_hand: bool
) -> None:
    """Set, move or clear the time at which a tournament starts by itself."""
    if by_hand == (starts_at is not None):
        raise click.UsageError("Give either --starts-at or --by-hand.")
    moment = None if starts_at is None else read_time(starts_at, time_zone)
    moment = client.tournaments.reschedule(contest_id, moment).json["starts_at"]
    click.echo(describe_start(moment, time_zone) if moment else "It waits to be started by hand.")


@command.subcommand()
@options.as_json
def presence(client: Client, contest_id: str, as_json: bool) -> None:
    """Print the entrants, and whether each is connected."""
    found = client.tournaments.presence(contest_id)
    print_list(found, as_json, presence_table(found))


@command.subcommand()
@options.member
def take_back(client: Client, contest_id: str, member: str) -> None:
    """Take back the bot that you have handed in or, as staff, a MEMBER's (a label or player:ID)."""
    client.tournaments.take_back(contest_id, member)


@command.subcommand()
@click.argument("entrant", required=False)
@options.pace
def replay_forfeits(client: Client, contest_id: str, entrant: str | None, **pace: Any) -> None:
    """Have the matches that ENTRANT forfeited played again, or else everyone's."""
    view = client.tournaments.replay_forfeits(
        contest_id, entrant and options.entrant(entrant), **pace
    )
    click.echo(f"The forfeits no longer count. Matches still to play: {view.total - view.played}.")
    if view.awaits_entrants:
        click.echo("Each begins once both of its sides are connected.")


@command.subcommand()
def pause(client: Client, contest_id: str) -> None:
    """Begin no more matches for now. Those under way are played out."""
    client.tournaments.pause(contest_id)


@command.subcommand()
def resume(client: Client, contest_id: str) -> None:
    """End a pause."""
    client.tournaments.resume(contest_id)


@command.subcommand()
def cancel(client: Client, contest_id: str) -> None:
    """End a tournament for good. The results so far remain."""
    client.tournaments.cancel(contest_id)


@command.command()
@options.contest
@data_dir
@redis_url
def faults(contest_id: str, data_dir: Path | None, redis_url: str | None) -> None:
    """As the operator, print each fault of a hosted bot with its traceback, as JSON lines.

    This reads the store itself, because a traceback shows the bot's code.
    """
    from cardhockey.cli.stores import opened_service
    from cardhockey.tournaments.use_cases.reading import hosted_faults

    with opened_service(redis_url, data_dir) as service:
        for fault in hosted_faults(service, contest_id):
            print_json(fault)


_TEST = ("elo0", "elo1", "alpha", "beta")

_terms = all_of(
    click.argument("file", type=click.File("rb"), required=False),
    options.terms,
    click.option("-e", "--entrant", "entrants", multiple=True, help="A bot, player:ID or me."),
    click.option("--format", help="round_robin (default), swiss, knockout or head_to_head."),
    click.option("-n", "--matches-per-pairing", type=int, help="An even number. Default: 10."),
    click.option("--rounds", type=int, help="Of a Swiss."),
    *(
        click.option(
            f"--{term}", type=float, callback=options.finite, help="For a sequential test."
        )
        for term in _TEST
    ),
    click.option("--seed", help="Any text."),
    click.option("--partner", help="A house bot, or self."),
    click.option(
        "--uploads-only/--no-uploads-only",
        default=None,
        help="Whether members with no accepted bot are left out, or play remotely.",
    ),
    options.pace,
    click.option("--max-entrants", type=int),
    options.time("--starts-at"),
    options.accounts_from,
)


@command.subcommand(takes_id=False)
@_terms
@options.as_json
def run(client: Client, file: BinaryIO | None, as_json: bool, **flags: Any) -> None:
    """Create a tournament from a TOML FILE or from flags, wait for its end, and print the table.

    Flags override the file. A tournament with players starts when every place is taken, unless it
    has a start time. With no token, an account is made.
    """
    request = _request(file, flags)
    if not any(map(request.get, ("entrants", "registration", "accounts_from"))):
        raise click.ClickException("Name the entrants, as in: -e counter -e greedy")
    view = _create(client, request, file, flags["time_zone"])
    wait_for_end(client, view, as_json, start=view.starts_at is None)


@command.subcommand(takes_id=False)
@_terms
def create(client: Client, file: BinaryIO | None, **flags: Any) -> None:
    """Create a tournament as `run` does, and print only its id."""
    click.echo(_create(client, _request(file, flags), file, flags["time_zone"]).id)


def _request(file: BinaryIO | None, flags: dict[str, Any]) -> Json:
    try:
        request = read_tournament_file(file.read(MAX_FILE_BYTES + 1)) if file else {}
    except Refusal as refusal:
        raise click.ClickException(f"{_name_of(file)}{refusal}") from None
    given = options.given_terms(flags)
    if test := {term: given.pop(term) for term in _TEST if term in given}:
        given["sprt"] = request.get("sprt", {}) | test
    if "options" in given:
        given["options"] = request.get("options", {}) | given["options"]
    zone = given.pop("time_zone", None)
    request |= given
    if "starts_at" in request:
        request["starts_at"] = read_time(request["starts_at"], zone)
    elif zone is not None:
        raise click.UsageError("--time-zone goes with --starts-at.")
    if "entrants" in request:
        request["entrants"] = options.entrants(request["entrants"])
    if "partner" in request:
        request["partner"] = options.entrant(request["partner"], unless="self")
    return request


def _name_of(file: BinaryIO | None) -> str:
    return f"{click.format_filename(str(file.name))}: " if file else ""


def _create(client: Client, request: Json, file: BinaryIO | None, zone: str | None) -> Tournament:
    made = client.token is None and client.register("Organiser")
    try:
        view = client.tournaments.create(**request)
    except ApiError as error:
        raise click.ClickException(f"{_name_of(file) if error.errors else ''}{error}") from None
    if made:
        click.echo(f"Made an account. To use it: export CARDHOCKEY_TOKEN={client.token}", err=True)
    if view.starts_at:
        click.echo(describe_start(view.json["starts_at"], zone), err=True)
    click.echo(f"Watch at {client.url}/#/tournament/{view.id}", err=True)
    return view
