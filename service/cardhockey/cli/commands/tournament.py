"""`cardhockey tournament`: organise one on a server, and follow it."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from cardhockey.cli import options, rosters
from cardhockey.cli.scoreboard import follow, table
from cardhockey.client import ApiError, Client, ClientError
from cardhockey.client.connection import path_to
from cardhockey.engine import Refusal
from cardhockey.engine.plain import Json
from cardhockey.tournaments.tournament_file import MAX_FILE_BYTES, read_tournament_file

F = TypeVar("F", bound=Callable[..., Any])

INTERRUPTED = 130
_TEST = ("elo0", "elo1", "alpha", "beta")


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ClientError as error:
            raise click.ClickException(str(error)) from None
        except UnicodeEncodeError:
            raise click.ClickException("A value is not text in this terminal's encoding.") from None


def _all(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _finite(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter("give a number.")
    return value


def _id(ctx: click.Context, param: click.Parameter, value: str) -> str:
    """An id as it may be pasted: alone, or at the end of a link."""
    return value.strip().rstrip("/").rpartition("/")[2]


_tournament = click.argument("tournament_id", metavar="ID", callback=_id)
_as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
_server = _all(
    click.option(
        "--url", envvar="CARDHOCKEY_URL", default="http://127.0.0.1:8000", show_envvar=True
    ),
    click.option("--token", envvar="CARDHOCKEY_TOKEN", show_envvar=True, help="The organiser's."),
)
_terms = _all(
    click.argument("file", type=click.File("rb"), required=False),
    click.option("--name"),
    click.option("-e", "--entrant", "entrants", multiple=True, help="A bot, player:ID or me."),
    click.option("--format", help="round_robin (default), swiss, knockout or head_to_head."),
    click.option("--ruleset", help="classic (default) or pub."),
    click.option("--option", "options", multiple=True, help="Switch a rule set's option on."),
    click.option("-n", "--matches-per-pairing", type=int, help="An even number. Default: 10."),
    click.option("--rounds", type=int, help="Of a Swiss."),
    *(
        click.option(f"--{term}", type=float, callback=_finite, help="For a sequential test.")
        for term in _TEST
    ),
    click.option("--seed", help="Any text."),
    click.option("--partner", help="A house bot, or self."),
    click.option("--turn-seconds", type=float, callback=_finite, help="Default: 10."),
    click.option("--matches-at-once", type=int, help="For one remote player. Default: 4."),
    click.option("--registration", help="invited (default) or open."),
    click.option("--max-entrants", type=int),
    click.option("--starts-at", metavar="TIME", help="Such as 2026-03-01T19:30:00Z."),
    click.option("--visibility", help="unlisted (default) or public."),
    rosters.accounts_from,
)


@click.group(cls=_Group)
def command() -> None:
    """Organise a tournament on a server, and follow it."""


@command.command()
@_terms
@_server
@_as_json
def run(file: BinaryIO | None, url: str, token: str | None, as_json: bool, **flags: Any) -> None:
    """Create a tournament from a TOML FILE or from flags, wait for its end, and print the table.

    Flags override the file. A tournament with players starts when every place is taken, unless it
    has a start time. With no token, an account is made.
    """
    request = _request(file, flags)
    if not any(map(request.get, ("entrants", "registration", "accounts_from"))):
        raise click.ClickException("Name the entrants, as in: -e counter -e greedy")
    with Client(url, token) as client:
        view = _create(client, request, file)
        _watch(client, view, as_json, start=view["starts_at"] is None)


@command.command()
@_terms
@_server
def create(file: BinaryIO | None, url: str, token: str | None, **flags: Any) -> None:
    """Create a tournament as `run` does, and print only its id."""
    with Client(url, token) as client:
        click.echo(_create(client, _request(file, flags), file)["id"])


command.command()(_tournament(_server(rosters.roster)))


@command.command()
@_tournament
@_server
@_as_json
def start(tournament_id: str, url: str, token: str | None, as_json: bool) -> None:
    """Start a tournament, wait for its end, and print the table."""
    with Client(url, token) as client:
        view = client.request("POST", path_to("tournaments", tournament_id, "start"))
        _watch(client, view, as_json)


@command.command()
@_tournament
@_server
@_as_json
def watch(tournament_id: str, url: str, token: str | None, as_json: bool) -> None:
    """Wait for the end of a tournament, and print the table."""
    with Client(url, token) as client:
        _watch(client, client.request("GET", path_to("tournaments", tournament_id)), as_json)


@command.command()
@_tournament
@options.data_dir
@options.redis_url
def faults(tournament_id: str, data_dir: Path | None, redis_url: str | None) -> None:
    """As the operator, print each fault of a hosted bot with its traceback, as JSON lines.

    This reads the store itself, because a traceback shows the bot's code.
    """
    from cardhockey.app.tournaments.reading import hosted_faults
    from cardhockey.cli.stores import opened_service

    with opened_service(redis_url, data_dir) as service:
        for fault in hosted_faults(service, tournament_id):
            click.echo(json.dumps(fault, ensure_ascii=False))


def _request(file: BinaryIO | None, flags: dict[str, Any]) -> Json:
    try:
        request = read_tournament_file(file.read(MAX_FILE_BYTES + 1)) if file else {}
    except Refusal as refusal:
        raise click.ClickException(f"{_name_of(file)}{refusal}") from None
    given = {name: value for name, value in flags.items() if value not in (None, ())}
    if test := {term: given.pop(term) for term in _TEST if term in given}:
        given["sprt"] = request.get("sprt", {}) | test
    if "options" in given:
        given["options"] = request.get("options", {}) | dict.fromkeys(given["options"], True)
    request |= given
    if "entrants" in request:
        listed = (each for entrant in request["entrants"] for each in entrant.split(","))
        request["entrants"] = [_participant(each, "me") for each in listed if each.strip()]
    if "partner" in request:
        request["partner"] = _participant(request["partner"], "self")
    return request


def _participant(text: str, word: str) -> str:
    return text if ":" in text or text.strip().lower() == word else f"bot:{text}"


def _name_of(file: BinaryIO | None) -> str:
    return f"{click.format_filename(str(file.name))}: " if file else ""


def _create(client: Client, request: Json, file: BinaryIO | None) -> Json:
    made = client.token is None and client.register("Organiser")
    try:
        view: Json = client.request("POST", path_to("tournaments"), json=request)
    except ApiError as error:
        raise click.ClickException(f"{_name_of(file) if error.errors else ''}{error}") from None
    if made:
        click.echo(f"Made an account. To use it: export CARDHOCKEY_TOKEN={client.token}", err=True)
    click.echo(f"Watch at {client.url}/#/tournament/{view['id']}", err=True)
    return view


def _watch(client: Client, view: Json, as_json: bool, *, start: bool = False) -> None:
    try:
        # The tournament outlasts any outage, so this does too.
        with Client(client.url, client.token, patience=None) as patient:
            view = follow(patient, view, start=start)
    except KeyboardInterrupt:
        click.echo(f"It goes on. To look again: cardhockey tournament watch {view['id']}", err=True)
        raise SystemExit(INTERRUPTED) from None
    click.echo(json.dumps(view, ensure_ascii=False) if as_json else table(view))
    if view["status"] != "finished":
        raise SystemExit(1)
