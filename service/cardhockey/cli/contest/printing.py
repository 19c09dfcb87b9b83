"""Members and lists in a terminal."""

import json
from collections.abc import Iterable, Sequence

import click

from cardhockey.cli.replay_files import printable
from cardhockey.engine.plain import Json
from cardhockey.replies import Model


def name_of(entrant: Json) -> str:
    name, *private = dict.fromkeys(entrant[key] for key in ("name", "label", "real_name"))
    known = ", ".join(filter(None, private))
    return f"{name} ({known})" if known else str(name)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(printable(line))


def print_list(found: Sequence[Model], as_json: bool, lines: Iterable[str]) -> None:
    if as_json:
        print_json([each.json for each in found])
    elif found:
        print_lines(lines)
    else:
        click.echo("There are none to show.", err=True)
