"""`cardhockey bot new`."""

import click

from cardhockey.kit.starter import LANGUAGES, next_steps, write_starter


@click.command()
@click.argument("name", default="my_bot")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="[default: the one that NAME ends in, or else python]",
)
def new(name: str, language: str | None) -> None:
    """Write a starter bot to NAME.py, or to NAME.js, NAME.c or NAME.rs."""
    path = write_starter(name.strip(), language)
    click.echo(f"Wrote {path}. Next:")
    for step in next_steps(path):
        click.echo(f"  {step}")
