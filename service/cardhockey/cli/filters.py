"""The flags that choose among matches, which every list and download takes."""

from typing import Any, get_args

import click

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.cli.options import all_of
from cardhockey.client import ContestMatch, MatchSummary
from cardhockey.matches.rules.highlights import Highlight
from cardhockey.matches.rules.summaries import Result

_HELP = "me, bot:NAME, player:ID, or a name in a contest's standings."

filters = all_of(
    click.option("--entrant", metavar="WHO", help=f"Only this one's matches: {_HELP}"),
    click.option("--opponent", metavar="WHO", help="Only those against this one."),
    click.option(
        "--result",
        type=click.Choice(get_args(Result), case_sensitive=False),
        help="That of --entrant, or else of the player or bot whose matches they are.",
    ),
    click.option("--min-margin", type=click.IntRange(0), metavar="GOALS", help="Won by so many."),
    click.option("--highlight", type=click.Choice(get_args(Highlight), case_sensitive=False)),
    click.option("--ruleset", help="classic or pub."),
    click.option("--since", metavar="TIME", help="From this date or time on, in UTC."),
    click.option("--until", metavar="TIME", help="Before this date or time."),
)
metadata = click.option(
    "--metadata", metavar="KEY:VALUE", help="Only a player's or a bot's whose metadata has this."
)
paging = all_of(
    click.option(
        "--sort",
        type=click.Choice(["newest", "margin", "comeback"], case_sensitive=False),
        default="newest",
        help="The newest first (default), or the largest margin or comeback.",
    ),
    click.option("--limit", type=click.IntRange(1), default=50, help="The most to list: 50."),
)


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """The filters that were given, as the API takes them."""
    asked = {name: value for name, value in flags.items() if value is not None}
    for role in asked.keys() & {"entrant", "opponent"}:
        if asked[role].strip().lower() in HOUSE_BOTS:
            asked[role] = f"bot:{asked[role]}"
    return asked


def line_of(url: str, match: MatchSummary | ContestMatch, home: str, away: str) -> str:
    score = f"{match.score.home}-{match.score.away}" if match.score else "v"
    marks = [
        f"comeback from {match.comeback}" if it == "comeback" else it for it in match.highlights
    ]
    if match.reason not in (None, "full_time", "sudden_death"):
        marks.append(str(match.reason).replace("_", " "))
    return f"{url}/v1/matches/{match.id}  {home} {score} {away}  {', '.join(marks)}".rstrip()
