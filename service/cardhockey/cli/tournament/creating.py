"""`cardhockey tournament run` and `create`: terms from flags and from a file."""

from typing import Any, BinaryIO

import click

from cardhockey.cli.contest import options
from cardhockey.cli.contest.times import describe_start, read_start
from cardhockey.cli.tournament.scoreboard import wait_for_end
from cardhockey.client import ApiError, Client
from cardhockey.engine import Refusal
from cardhockey.engine.plain import Json
from cardhockey.tournaments.rules.tournament_file import MAX_FILE_BYTES, read_tournament_file

_TEST = ("elo0", "elo1", "alpha", "beta")

_terms = options.all_of(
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


@click.command()
@_terms
@options.as_json
@options.with_client
def run(client: Client, file: BinaryIO | None, as_json: bool, **flags: Any) -> None:
    """Create a tournament from a TOML FILE or from flags, wait for its end, and print the table.

    Flags override the file. A tournament with players starts when every place is taken, unless it
    has a start time. With no token, an account is made.
    """
    request = _request(file, flags)
    if not any(map(request.get, ("entrants", "registration", "accounts_from"))):
        raise click.ClickException("Name the entrants, as in: -e counter -e greedy")
    view = _create(client, request, file, flags["time_zone"])
    wait_for_end(client, view, as_json, start=view["starts_at"] is None)


@click.command()
@_terms
@options.with_client
def create(client: Client, file: BinaryIO | None, **flags: Any) -> None:
    """Create a tournament as `run` does, and print only its id."""
    click.echo(_create(client, _request(file, flags), file, flags["time_zone"])["id"])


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
        request["starts_at"] = read_start(request["starts_at"], zone)
    elif zone is not None:
        raise click.UsageError("--time-zone goes with --starts-at.")
    if "entrants" in request:
        request["entrants"] = options.entrants(request["entrants"])
    if "partner" in request:
        request["partner"] = options.entrant(request["partner"], unless="self")
    return request


def _name_of(file: BinaryIO | None) -> str:
    return f"{click.format_filename(str(file.name))}: " if file else ""


def _create(client: Client, request: Json, file: BinaryIO | None, zone: str | None) -> Json:
    made = client.token is None and client.register("Organiser")
    try:
        view = client.tournaments.create(**request).json
    except ApiError as error:
        raise click.ClickException(f"{_name_of(file) if error.errors else ''}{error}") from None
    if made:
        click.echo(f"Made an account. To use it: export CARDHOCKEY_TOKEN={client.token}", err=True)
    if view["starts_at"]:
        click.echo(describe_start(view["starts_at"], zone), err=True)
    click.echo(f"Watch at {client.url}/#/tournament/{view['id']}", err=True)
    return view
