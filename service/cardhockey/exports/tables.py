"""The columns and rows of the tables of plays and of matches."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from cardhockey.engine import Replay, Seat
from cardhockey.engine.events import (
    CardPlayed,
    ClockRestarted,
    MatchBranched,
    MatchCreated,
    PeriodStarted,
    SeatFilled,
    SeatHandedOver,
)
from cardhockey.engine.evolution import fold
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.seats import SEATS, Place, team_of
from cardhockey.ids import pair_of

Row: TypeAlias = tuple[Any, ...]


class Scheduled(NamedTuple):
    """What a contest knows of a match, and its replay does not."""

    number: int
    home: str
    away: str


class Record(NamedTuple):
    """A match that is over, to be put in a table."""

    replay: Replay
    scheduled: Scheduled | None = None

    @property
    def numbers(self) -> tuple[int, int] | tuple[None, None]:
        """Those of the match and of its pair."""
        if self.scheduled is None:
            return None, None
        return self.scheduled.number, pair_of(self.scheduled.number)

    def sitter(self, occupants: Sequence[str], seat: Seat) -> tuple[str, str | None]:
        """A seat's entrant and name. A bot that was handed in plays as its owner's entry."""
        entrant, place, side = occupants[seat], Place.of(occupants[seat]), seat % 2
        if self.scheduled and entrant == occupants[side]:
            entrant = self.scheduled.away if side else self.scheduled.home
        name = self.replay.names.get(place.player or place.bot or "")
        return entrant, name or place.guest or place.bot


class Column(NamedTuple):
    kind: type  # a `datetime` is given as its text
    meaning: str


class ExportTable(NamedTuple):
    columns: Mapping[str, Column]
    rows_of: Callable[[Record], list[Row]]


def _plays(record: Record) -> list[Row]:
    """This runs for millions of cards, so it keeps its own count and does not fold the match."""
    rows: list[Row] = []
    occupants: list[str] = []
    stand_ins: dict[Seat, str] = {}
    of_match: Row = ()
    of_seats: list[Row] = []
    goals, period, asked_at = [0, 0], 0, 0
    for version, at, event in record.replay.entries:
        if type(event) is CardPlayed:
            seat, call, fault, stand_in = event.seat, event.call, event.substitute, None
            if call == "goal":
                goals[seat % 2] += 1
            if fault == "stand_in":
                fault, stand_in = None, stand_ins.get(seat)
            # The first event of an import has a later time than the rest.
            taken = at - asked_at if at >= asked_at else None
            play = (event.card, call, goals[0], goals[1], taken, fault, stand_in)
            rows.append((*of_match, version, period, *of_seats[seat], *play))
            asked_at = at
            continue
        if event.moves_on or isinstance(event, ClockRestarted):
            asked_at = at
        match event:
            case PeriodStarted():
                period = event.period
            case SeatHandedOver():
                stand_ins[event.seat] = f"bot:{event.bot}"
            case MatchCreated() | MatchBranched() | SeatFilled():
                if isinstance(event, MatchCreated):
                    of_match = (record.replay.id, *record.numbers, event.ruleset)
                if isinstance(event, SeatFilled):
                    occupants[event.seat] = event.occupant
                else:
                    occupants = list(event.seats)
                of_seats = [(s, team_of(s), *record.sitter(occupants, s)) for s in SEATS]
    return rows


def _match(record: Record) -> list[Row]:
    entries = record.replay.entries
    match = fold(entry.event for entry in entries)
    setup, occupants = match.setup, [place.occupant for place in match.places]
    entrants, names = zip(*(record.sitter(occupants, seat) for seat in SEATS), strict=True)
    options = " ".join(name for name, chosen in setup.options.items() if chosen)
    terms = (setup.ruleset, options or None, setup.tournament)
    result = (time_to_json(entries[-1].at), match.winner, match.reason, *match.score)
    deal = (match.cards_played, setup.seed, setup.scripted, match.branched_from)
    return [(record.replay.id, *record.numbers, *terms, *entrants, *names, *result, *deal)]


_OF_A_MATCH = {
    "match": Column(
        str, "The match's id. A replay file that has none gives the file's name and line."
    ),
    "number": Column(
        int,
        "The match's number in its tournament or ladder. It is empty unless the rows come from a "
        "contest's download.",
    ),
    "pair": Column(
        int, "The number of its pair in the contest, which is empty whenever `number` is."
    ),
    "ruleset": Column(str, "`classic` or `pub`."),
}
PLAYS = ExportTable(
    {
        **_OF_A_MATCH,
        "version": Column(
            int,
            "The version of the `card_played` event. It orders a match's rows, and "
            "`/m/MATCH?at=VERSION` opens the replay there.",
        ),
        "period": Column(int, "From 1. In the pub game, those after 3 are sudden death."),
        "seat": Column(int, "From 0 to 3."),
        "team": Column(str, "Seats 0 and 2 are `home`, and 1 and 3 are `away`."),
        "entrant": Column(
            str,
            "Who held the seat, as `player:ID`, `bot:ID` or `guest:NAME`. In a contest's "
            "download, a bot that was handed in counts as its owner, as in the standings. A "
            "partner that the tournament supplied has its own id.",
        ),
        "name": Column(
            str,
            "The present name of the player or uploaded bot in the seat, or another bot's id. It "
            "is empty for a deleted account.",
        ),
        "card": Column(str, "Rank then suit, such as `TH` for the ten of hearts."),
        "call": Column(
            str, "As in `card_played`, such as `goal` or `block`. Most cards have none."
        ),
        "home_goals": Column(int, "Home's score after this card."),
        "away_goals": Column(int, "Away's score after this card."),
        "time_ms": Column(
            int,
            "The milliseconds from the start of the turn to the card, by the server's clock. It "
            "says little of a match that a worker played whole, and it is empty if the events' "
            "times run backwards, as at the start of an import.",
        ),
        "fault": Column(
            str,
            "If the server chose the card because the seat failed to, the reason, such as "
            "`timeout`.",
        ),
        "stand_in": Column(str, "The bot that played the card for an absent player."),
    },
    _plays,
)
MATCHES = ExportTable(
    {
        **_OF_A_MATCH,
        "options": Column(str, "The rule options that were on, separated by spaces."),
        "tournament": Column(str, "The id of the match's tournament."),
        **{f"entrant_{seat}": Column(str, f"Who held seat {seat} at the end.") for seat in SEATS},
        **{f"name_{seat}": Column(str, f"The name of `entrant_{seat}`.") for seat in SEATS},
        "ended_at": Column(datetime, "In UTC."),
        "winner": Column(str, "`home`, `away` or `draw`. It is empty if the match was abandoned."),
        "reason": Column(str, "Why it ended, such as `full_time` or `resignation`."),
        "home_goals": Column(int, "Home's final score."),
        "away_goals": Column(int, "Away's final score."),
        "plays": Column(int, "How many cards were played."),
        "seed": Column(
            str, "The seed of its deals, which the two matches of a mirrored pair share."
        ),
        "scripted": Column(bool, "Whether whoever made the match could know the deals."),
        "branched_from": Column(str, "The id of the match that it is a branch of."),
    },
    _match,
)
