"""`cardhockey replay`, which tells a match in words, and `verify`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import click

from cardhockey.bots.analysis import Analysis, analyse, margin_of
from cardhockey.bots.house import EXPERT_GAMES
from cardhockey.bots.luck.parts import sum_up
from cardhockey.cli.replay_files import verified
from cardhockey.cli.terminal import printable
from cardhockey.engine import Event, Match, Seat, Step, Team, event_to_json, fold
from cardhockey.engine.events import (
    CardPlayed,
    CardsDealt,
    MatchAbandoned,
    MatchFinished,
    PeriodEnded,
    PeriodStarted,
)
from cardhockey.engine.rulesets.pub.events import DrinksOrdered
from cardhockey.engine.seats import SEATS, TEAMS, team_of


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


# An event that is in neither this table nor `_lines` is told by its type alone.
_PHRASES = {
    "match_branched": "Play branches here from match {source}.",
    "seat_filled": "{who} sits down.",
    "seat_opened": "Seat {seat} is open again.",
    "seat_handed_over": "The bot {bot} stands in for {who}.",
    "seat_reclaimed": "{who} is back.",
    "clock_restarted": "The clock restarts after an outage.",
    "team_resigned": "{who} resigns.",
    "match_abandoned": "The match is abandoned ({reason}).",
    "size_chosen": "{who} deals {size} cards each.",
    "ice_cleaned": "Skippy, {who}, cleans the ice.",
    "ice_left_dirty": "Skippy, {who}, has left the ice dirty.",
    "ice_touched": "{who} touches the ice!",
    "match_created": "",
    "puck_moved": "",
}


class Commentator:
    def __init__(
        self,
        names: Mapping[str, str],
        *,
        hands: bool = False,
        analysis: Analysis | None = None,
        sum_up: Callable[[], str] | None = None,
    ) -> None:
        """`sum_up` takes a moment, so it is not called until the play has been told."""
        self._sum_up = sum_up
        self._names = names
        self._hands = hands
        self._analysis = analysis
        self._mistakes = {p.version: p for p in analysis.plays if p.mistake} if analysis else {}

    def tell(self, steps: Sequence[Step]) -> Iterator[str]:
        last = steps[-1].match
        yield f"Card Hockey, {last.setup.ruleset} rules"
        for team in TEAMS:
            players = " and ".join(self._who(last, s) for s in SEATS if team_of(s) == team)
            yield f"  {_country(last, team)} ({team}): {players}"
        for events, match in steps:
            for version, event in enumerate(events, match.version - len(events) + 1):
                if isinstance(event, MatchFinished | MatchAbandoned):
                    yield ""
                    yield from (self._sum_up(),) if self._sum_up else ()
                yield from self._lines(match, version, event)
        for total in self._analysis.seats if self._analysis else ():
            mistakes = f"{total.mistakes} mistake{'s' * (total.mistakes != 1)}"
            who = self._who(last, total.seat)
            yield f"  {who} lost {total.loss:.1f} expected goals, with {mistakes}."

    def _lines(self, match: Match, version: int, event: Event) -> Iterator[str]:
        match event:
            case PeriodStarted(period=period, leader=leader):
                yield from ("", f"Period {period}: {self._who(match, leader)} leads.")
            case CardsDealt(hands=hands):
                for seat in SEATS if self._hands else ():
                    yield f"      {self._who(match, seat)} holds {' '.join(hands[seat] or ())}"
            case CardPlayed():
                yield f"{version:4}  {self._play(match, version, event)}"
            case DrinksOrdered(seats=seats, drinks=drinks, shotguns=shotguns):
                order = f"Shotgun {shotguns}" if shotguns else f"Drink {drinks}"
                yield f"        {order}: {' and '.join(self._who(match, seat) for seat in seats)}"
            case PeriodEnded(period=period):
                yield f"End of period {period}: {_score(match)}."
            case MatchFinished():
                yield result_of(match)
            case _ if phrase := _PHRASES.get(event.type, event.type.replace("_", " ")):
                facts = event_to_json(event)
                who = self._who(match, facts["seat"]) if "seat" in facts else ""
                yield f"{version:4}  {phrase.format(who=who, **facts)}"

    def _play(self, match: Match, version: int, play: CardPlayed) -> str:
        line = f"{play.card}  {self._who(match, play.seat)}"
        if play.substitute:
            line += f" [{play.substitute.replace('_', ' ')}]"
        if play.call:
            line += f": GOAL! {_score(match)}" if play.call == "goal" else f": {play.call}"
        if mistake := self._mistakes.get(version):
            line += f"  ?? {mistake.best} was better by {mistake.loss:.2f} goals"
        return line

    def _who(self, match: Match, seat: Seat) -> str:
        place = match.places[seat]
        name = self._names.get(place.player or place.bot or "") or place.bot or place.guest
        return f"{name} ({seat})" if name else f"Seat {seat}"


def result_of(match: Match) -> str:
    reason = (match.reason or "").replace("_", " ")
    if match.winner is None:
        return f"Abandoned ({reason}) at {_score(match)}."
    verdict = "A draw" if match.winner == "draw" else f"{_country(match, match.winner)} wins"
    return f"Final score: {_score(match)}. {verdict} ({reason})."


def _country(match: Match, team: Team) -> str:
    return match.setup.countries[TEAMS.index(team)]


def _score(match: Match) -> str:
    return ", ".join(f"{_country(match, team)} {match.score.of(team)}" for team in TEAMS)
