"""Printing what a bot or a server wrote, which may be meant to harm a terminal."""

import click

from cardhockey.cli.replay_files import printable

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
