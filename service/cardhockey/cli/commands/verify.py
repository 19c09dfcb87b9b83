import click

from cardhockey.cli.commentary import result_of
from cardhockey.cli.replay_files import printable, verified


@click.command()
@click.argument("file", metavar="FILE_OR_URL")
def command(file: str) -> None:
    """Check a replay's seed, deals, moves and result, with no server.

    Exits 0 if it is sound. Otherwise it names the first event that is wrong, and exits 1.
    """
    match = verified(file)[1][-1].match
    click.echo(
        printable(f"Sound: {match.version} events of {match.setup.ruleset}. {result_of(match)}")
    )
    click.echo(f"Commitment: {match.setup.commitment}")
    if match.setup.scripted:
        click.echo("The match is scripted: whoever made it could know the deal.")
