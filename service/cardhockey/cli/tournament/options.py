"""The arguments and flags that several subcommands take."""

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from cardhockey.client import ClientError

F = TypeVar("F", bound=Callable[..., Any])


class ServerGroup(click.Group):
    """Commands that call a server, and report its refusals in a line."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ClientError as error:
            raise click.ClickException(str(error)) from None
        except UnicodeEncodeError:
            raise click.ClickException("A value is not text in this terminal's encoding.") from None


def all_of(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _id(ctx: click.Context, param: click.Parameter, value: str) -> str:
    """An id as it may be pasted: alone, or at the end of a link."""
    return value.strip().rstrip("/").rpartition("/")[2]


def finite(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter("give a number.")
    return value


tournament = click.argument("tournament_id", metavar="ID", callback=_id)
ladder = click.argument("ladder_id", metavar="ID", callback=_id)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
server = all_of(
    click.option(
        "--url", envvar="CARDHOCKEY_URL", default="http://127.0.0.1:8000", show_envvar=True
    ),
    click.option("--token", envvar="CARDHOCKEY_TOKEN", show_envvar=True, help="The organiser's."),
)
time_zone = click.option(
    "--time-zone", metavar="ZONE", help="Of the time: local, or such as Europe/Oslo."
)
pace = all_of(
    click.option(
        "--turn-seconds", type=float, callback=finite, help="For each move. Unless set, it is 10."
    ),
    click.option("--matches-at-once", type=int, help="For one remote player. Unless set, it is 4."),
)
accounts_from = click.option(
    "--accounts-from", metavar="ID", help="An earlier event, whose students keep their tokens."
)


def entrants(given: Iterable[str]) -> list[str]:
    listed = (each for entrant in given for each in entrant.split(","))
    return [participant(each, "me") for each in listed if each.strip()]


def participant(text: str, word: str) -> str:
    return text if ":" in text or text.strip().lower() == word else f"bot:{text}"
