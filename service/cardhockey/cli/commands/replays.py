"""`cardhockey replay` and `verify`."""

from functools import partial

import click

from cardhockey.bots.analysis import Analysis, analyse, margin_of
from cardhockey.bots.house import EXPERT_GAMES
from cardhockey.bots.luck.parts import sum_up
from cardhockey.cli.commentary import Commentator, result_of
from cardhockey.cli.replay_files import verified
from cardhockey.cli.terminal import printable
from cardhockey.engine import Event, Team, fold
from cardhockey.engine.seats import TEAMS


@click.command()
@click.argument("file", metavar="FILE_OR_URL")
@click.option("--hands", is_flag=True, help="Show every hand as it is dealt.")
@click.option("--analysis", is_flag=True, help="Mark the mistakes, and total each seat's losses.")
@click.option(
    "--luck/--no-luck",
    default=None,
    help="Say how much of the result was luck. It is on for one match, and with --analysis.",
)
@click.option(
    "--side", type=click.Choice(TEAMS, case_sensitive=False), help="Say it from this team's side."
)
@click.option("--line", type=click.IntRange(1), metavar="N", help="Of a file of many, only this.")
def replay(
    file: str, hands: bool, analysis: bool, luck: bool | None, side: Team | None, line: int | None
) -> None:
    """Print the play-by-play of a replay file, or of a finished match on a server.

    The file may be gzipped, and may hold many matches, one a line.
    """
    for count, (number, replay, steps, _) in enumerate(verified(file, line)):
        if number:
            click.echo("\n" * bool(count) + f"Line {number}")
        events = [entry.event for entry in replay.entries]
        known = (game := steps[-1].match.setup.ruleset) in EXPERT_GAMES
        if (analysis or luck or side) and not known:
            raise click.ClickException(f"A match of {game} has no analysis.")
        judged = analyse(events) if analysis else None
        wanted = known and bool(analysis or side or line or not number) if luck is None else luck
        summary = partial(_summary, events, judged, side) if wanted else None
        commentator = Commentator(replay.names, hands=hands, analysis=judged, sum_up=summary)
        for text in commentator.tell(steps):
            click.echo(printable(text))


def _summary(events: list[Event], judged: Analysis | None, side: Team | None) -> str:
    return sum_up(fold(events), (judged and judged.margin) or margin_of(events), side)


@click.command()
@click.argument("file", metavar="FILE_OR_URL")
def verify(file: str) -> None:
    """Check a replay's seed, deals, moves and result, with no server.

    The file may be gzipped, and may hold many matches, one a line. Exits 0 if all are sound.
    Otherwise it names the first event that is wrong, and exits 1.
    """
    from tqdm import tqdm  # here, so that `replay` starts without it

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
