"""How typed values are read, and the server's flags, each with a CARDHOCKEY_* variable."""

import math
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from cardhockey import logs
from cardhockey.config import Config, typed_path, variable_of
from cardhockey.offloading import available_cores
from cardhockey.runners.registry import Registry

F = TypeVar("F", bound=Callable[..., Any])
_USUAL_PORT = 8000
_MOST_FUEL = 10**15


def all_of(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def as_text(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    try:
        return value and value.encode().decode()
    except UnicodeError:
        raise click.BadParameter("it is not text in this terminal's encoding.") from None


def id_in(text: str) -> str:
    """An id as it may be pasted: in quotes, as `player:ID`, or at the end of a link."""
    link = text.strip().strip("\"'").partition("?")[0]
    return link.rstrip("/").rpartition("/")[2].removeprefix("player:")


def as_fuel(ctx: click.Context, param: click.Parameter, value: str | None) -> int | None:
    if value is None:
        return None
    try:
        # A comma that does not set thousands apart may be a decimal one.
        fuel = float(re.sub(r",(?=\d{3}\b)", "", value))
    except ValueError:
        fuel = math.nan
    if not 1 <= fuel <= _MOST_FUEL:
        raise click.BadParameter(f"give a number from 1 to {_MOST_FUEL:.0e}, such as 2.5e9.")
    return int(fuel)


def _flag(name: str, **details: Any) -> Callable[[F], F]:
    variable = variable_of(name.replace("-", "_"))
    return click.option(f"--{name}", envvar=variable, show_envvar=True, **details)


def _count(name: str, least: int, usual: int, words: str, shown: str = "") -> Callable[[F], F]:
    kind = click.IntRange(least, 256)
    return _flag(
        name, type=kind, default=usual, metavar="N", help=f"{words} Default: {shown or usual}."
    )


class _Port(click.IntRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # Kubernetes sets this variable, to a URL, for a service that is named cardhockey.
        if str(value).startswith("tcp://") and value == os.environ.get(variable_of("port")):
            value = _USUAL_PORT
        return super().convert(value, param, ctx)


host = _flag("host", metavar="ADDRESS", help="Where to listen. Default: 127.0.0.1.")
port = _flag(
    "port",
    type=_Port(0, 65_535),
    default=_USUAL_PORT,
    metavar="PORT",
    help=f"0 takes any free port. Default: {_USUAL_PORT}.",
)
lan = _flag("lan", is_flag=True, help="Listen on every network, and print an address for phones.")
admit_workers = _flag(
    "admit-workers",
    metavar="ADDRESS[:PORT]",
    help="Let other machines join at this address of this one, over TLS. The usual port is 6380.",
)
redis_url = _flag("redis-url", metavar="URL", help="The Redis to use. Default: REDIS_URL.")
data_dir = _flag(
    "data-dir",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Where the data lives when no Redis is named. Default: ~/.local/share/cardhockey.",
)
bots_dir = _flag("bots-dir", metavar="DIR", help="A folder of bots to host. They run as your user.")
# With no core of its own, a second one only splits a match's players, and slows their moves.
api_processes = _count(
    "api-processes",
    1,
    2 if available_cores() > 2 else 1,
    "Processes that answer HTTP.",
    "2, or 1 on a machine with one or two cores",
)
live_workers = _count("live-workers", 0, 2, "Workers for clocks and house bots' turns.")
hosted_workers = _flag(
    "hosted-workers",
    type=click.IntRange(0, 256),
    metavar="N",
    help="Workers for the turns of hosted and uploaded bots. Default: as many as live workers.",
)
background_workers = _count(
    "background-workers",
    0,
    min(available_cores(), 4),
    "Workers for contests and analyses.",
    "one for each core, up to 4",
)
joining_workers = _count(
    "background-workers", 1, min(available_cores(), 256), "Workers to run.", "one for each core"
)
workers = all_of(live_workers, hosted_workers, background_workers)


def configure(redis_url: str | None = None, bots_dir: str | None = None) -> Config:
    """The settings from the environment with the flags on top. Also sets up logging."""
    config = Config.from_env()
    if redis_url and redis_url.strip():
        config = replace(config, redis_url=redis_url.strip())
    if bots_dir:
        config = replace(config, bots_dir=str(typed_path(bots_dir).absolute()))
    logs.configure(config)
    if bots_dir:
        Registry(config.bots_dir)  # a fault is told once, before any start
    return config
