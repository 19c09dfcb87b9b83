"""The arguments and flags that several subcommands take, and how each gets its client."""

import math
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import click

from cardhockey.cli import servers
from cardhockey.cli.options import F, all_of, as_fuel, id_in
from cardhockey.client import Client
from cardhockey.client.ladders import Ladders
from cardhockey.client.tournaments import Tournaments
from cardhockey.engine.plain import Json

FILE_SECONDS = 300  # the timeout for a request that carries a folder or a zip


class ContestGroup(click.Group):
    """The commands for one kind of contest."""

    def subcommand(
        self, name: str | None = None, *, takes_id: bool = True, timeout: float = 30
    ) -> Callable[[Callable[..., None]], click.Command]:
        """Add a command that takes ID, --url and --token. Its function is given a client first."""

        def add(function: Callable[..., None]) -> click.Command:
            @wraps(function)
            def connected(url: str, token: str | None, **parameters: Any) -> None:
                with servers.connected(url, token, timeout) as client:
                    function(client, **parameters)

            command: click.Command = self.command(name)(
                contest(connected) if takes_id else connected
            )
            return servers.token()(servers.url(command))

        return add


def on_ladder() -> bool:
    return click.get_current_context().find_root().invoked_subcommand == "ladder"


def contests(client: Client) -> Ladders | Tournaments:
    """The client's methods for the kind of contest that the command line names."""
    return client.ladders if on_ladder() else client.tournaments


def finite(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter("give a number.")
    return value


def time(flag: str) -> Callable[[F], F]:
    return all_of(
        click.option(flag, metavar="TIME", help='Such as "2027-01-10 18:00".'),
        click.option(
            "--time-zone", metavar="ZONE", help="Of the time: local, or such as Europe/Oslo."
        ),
    )


contest = click.argument("contest_id", metavar="ID", type=id_in)
member = click.argument("member", default="me")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
pace = all_of(
    click.option(
        "--turn-seconds", type=float, callback=finite, help="For each move. Unless set, it is 10."
    ),
    click.option("--matches-at-once", type=int, help="For one remote player. Unless set, it is 4."),
)
accounts_from = click.option(
    "--accounts-from", metavar="ID", help="An earlier contest, whose students keep their accounts."
)
terms = all_of(
    click.option("--name"),
    click.option("--ruleset", help="classic (default) or pub."),
    click.option("--option", "options", multiple=True, help="Switch a rule set's option on."),
    click.option("--registration", help="invited (default), or open to anyone who has the id."),
    click.option("--open", is_flag=True, help="Short for --registration open."),
    click.option(
        "--visibility", help="unlisted (default), public, or private to members and staff."
    ),
    click.option("--public", is_flag=True, help="Short for --visibility public."),
    click.option("--move-fuel", callback=as_fuel, metavar="N", help="For each uploaded bot."),
    click.option("--memory-mb", type=click.IntRange(1), metavar="MB", help="For each of them."),
)


def given_terms(flags: Json) -> Json:
    """The flags that were given, with those of `terms` as the API takes them."""
    given = {name: value for name, value in flags.items() if value not in (None, ())}
    if given.pop("open"):
        given["registration"] = "open"
    if given.pop("public"):
        given["visibility"] = "public"
    if "options" in given:
        given["options"] = dict.fromkeys(given["options"], True)
    return given


def entrants(given: Iterable[str], bare: str = "bot") -> list[str]:
    listed = (each for text in given for each in text.split(","))
    return [entrant(each, bare) for each in listed if each.strip()]


def entrant(text: str, bare: str = "bot", *, unless: str = "me") -> str:
    """As the API names it. `bare` is the kind of one that was typed with no kind."""
    return (
        text if ":" in text or "@" in text or text.strip().lower() == unless else f"{bare}:{text}"
    )
