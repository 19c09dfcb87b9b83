"""`cardhockey tournament`: organise one on a server, and follow it."""

import json
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from cardhockey.cli import options, rosters
from cardhockey.cli.scoreboard import follow, roll_call, table
from cardhockey.cli.start_times import describe_start, read_start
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
_time_zone = click.option(
    "--time-zone", metavar="ZONE", help="Of the start: local, or such as Europe/Oslo. Default: UTC."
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
    click.option("--starts-at", metavar="TIME", help='Such as "2027-01-10 18:00".'),
    _time_zone,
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
        view = _create(client, request, file, flags["time_zone"])
        _watch(client, view, as_json, start=view["starts_at"] is None)


@command.command()
@_terms
@_server
def create(file: BinaryIO | None, url: str, token: str | None, **flags: Any) -> None:
    """Create a tournament as `run` does, and print only its id."""
    with Client(url, token) as client:
        click.echo(_create(client, _request(file, flags), file, flags["time_zone"])["id"])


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
@click.option("--starts-at", metavar="TIME", help='Such as "2027-01-10 18:00".')
@_time_zone
@click.option("--by-hand", is_flag=True, help="Clear the time, so that it waits for `start`.")
@_server
def reschedule(
    tournament_id: str, starts_at: str | None, time_zone: str | None, by_hand: bool, **server: Any
) -> None:
    """Set, move or clear the time at which a tournament starts by itself."""
    if by_hand == (starts_at is not None):
        raise click.UsageError("Give either --starts-at or --by-hand.")
    moment = None if starts_at is None else read_start(starts_at, time_zone)
    with Client(**server) as client:
        moment = client.tournaments.reschedule(tournament_id, moment).json["starts_at"]
    click.echo(describe_start(moment, time_zone) if moment else "It waits to be started by hand.")


@command.command()
@_tournament
@_server
@_as_json
def presence(tournament_id: str, as_json: bool, **server: Any) -> None:
    """Print the entrants, and whether each is connected."""
    with Client(**server) as client:
        entrants = [each.json for each in client.tournaments.presence(tournament_id)]
    click.echo(json.dumps(entrants, ensure_ascii=False) if as_json else roll_call(entrants))


@command.command()
@_tournament
@click.argument("entrants", nargs=-1, required=True)
@_server
def add(tournament_id: str, entrants: tuple[str, ...], **server: Any) -> None:
    """Enter bots and invite players (player:ID), late too in a round robin or a Swiss."""
    with Client(**server) as client:
        client.tournaments.add(tournament_id, *_entrants(entrants))


@command.command()
@_tournament
@click.argument("entrant")
@_server
def withdraw(tournament_id: str, entrant: str, **server: Any) -> None:
    """Take an ENTRANT out: a bot, player:ID or me."""
    with Client(**server) as client:
        client.tournaments.withdraw(tournament_id, _participant(entrant, "me"))


def _add_action(action: str, summary: str) -> None:
    @command.command(action, help=summary)
    @_tournament
    @_server
    def act(tournament_id: str, **server: Any) -> None:
        with Client(**server) as client:
            client.request("POST", path_to("tournaments", tournament_id, action))


_add_action("pause", "Begin no more matches for now. Those under way are played out.")
_add_action("resume", "End a pause.")
_add_action("cancel", "End a tournament for good. The results so far remain.")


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
    zone = given.pop("time_zone", None)
    request |= given
    if "starts_at" in request:
        request["starts_at"] = read_start(request["starts_at"], zone)
    elif zone is not None:
        raise click.UsageError("--time-zone goes with --starts-at.")
    if "entrants" in request:
        request["entrants"] = _entrants(request["entrants"])
    if "partner" in request:
        request["partner"] = _participant(request["partner"], "self")
    return request


def _entrants(given: Iterable[str]) -> list[str]:
    listed = (each for entrant in given for each in entrant.split(","))
    return [_participant(each, "me") for each in listed if each.strip()]


def _participant(text: str, word: str) -> str:
    return text if ":" in text or text.strip().lower() == word else f"bot:{text}"


def _name_of(file: BinaryIO | None) -> str:
    return f"{click.format_filename(str(file.name))}: " if file else ""


def _create(client: Client, request: Json, file: BinaryIO | None, zone: str | None) -> Json:
    made = client.token is None and client.register("Organiser")
    try:
        view: Json = client.request("POST", path_to("tournaments"), json=request)
    except ApiError as error:
        raise click.ClickException(f"{_name_of(file) if error.errors else ''}{error}") from None
    if made:
        click.echo(f"Made an account. To use it: export CARDHOCKEY_TOKEN={client.token}", err=True)
    if view["starts_at"]:
        click.echo(describe_start(view["starts_at"], zone), err=True)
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
