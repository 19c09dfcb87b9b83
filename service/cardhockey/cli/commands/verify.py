import click
from tqdm import tqdm

from cardhockey.cli.commentary import result_of
from cardhockey.cli.replay_files import printable, verified


@click.command()
@click.argument("file", metavar="FILE_OR_URL")
def command(file: str) -> None:
    """Check a replay's seed, deals, moves and result, with no server.

    The file may be gzipped, and may hold many matches, one a line. Exits 0 if all are sound.
    Otherwise it names the first event that is wrong, and exits 1.
    """
    count = scripted = 0
    for found in tqdm(verified(file), unit=" matches", delay=1, leave=False, disable=None):
        match = found.steps[-1].match
        count, scripted = count + 1, scripted + match.setup.scripted
    if count > 1:
        click.echo(f"Sound: all {count:,} matches.")
    else:
        summary = f"Sound: {match.version} events of {match.setup.ruleset}. {result_of(match)}"
        click.echo(f"{printable(summary)}\nCommitment: {match.setup.commitment}")
    if scripted and count > 1:
        click.echo(f"Scripted, so that whoever made them could know the deals: {scripted:,}.")
    elif scripted:
        click.echo("The match is scripted: whoever made it could know the deal.")
