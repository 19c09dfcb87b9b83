"""Printing. What a bot or a server wrote may be meant to harm a terminal."""

import json
from collections.abc import Iterable, Sequence

import click

from cardhockey.replies import Model

INTERRUPTED = 130


def say(text: object = "", *, err: bool = False) -> None:
    lines = str(text).replace("\r\n", "\n").expandtabs().split("\n")
    click.echo("\n".join(map(printable, lines)), err=err)


def warn(text: object) -> None:
    say(text, err=True)


def show_output(output: str) -> None:
    warn(output.removesuffix("\n"))


class Failure(click.ClickException):
    def show(self, file: object = None) -> None:
        warn(f"Error: {self.message}")


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\u200d" else "\ufffd" for c in text)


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
