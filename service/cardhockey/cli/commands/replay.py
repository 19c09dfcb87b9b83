import click

from cardhockey.bots.analysis import analyse
from cardhockey.cli.commentary import Commentator
from cardhockey.cli.replay_files import printable, verified


@click.command()
@click.argument("file", metavar="FILE_OR_URL")
@click.option("--hands", is_flag=True, help="Show every hand as it is dealt.")
@click.option("--analysis", is_flag=True, help="Mark the mistakes, and total each seat's losses.")
@click.option("--line", type=click.IntRange(1), metavar="N", help="Of a file of many, only this.")
def command(file: str, hands: bool, analysis: bool, line: int | None) -> None:
    """Print the play-by-play of a replay file, or of a finished match on a server.

    The file may be gzipped, and may hold many matches, one a line.
    """
    for count, (number, replay, steps) in enumerate(verified(file, line)):
        if number:
            click.echo("\n" * bool(count) + f"Line {number}")
        judged = analyse([entry.event for entry in replay.entries]) if analysis else None
        for text in Commentator(replay.names, hands=hands, analysis=judged).tell(steps):
            click.echo(printable(text))
