"""The columns and rows of the tables of plays and of matches. docs/data.md describes each."""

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
    """What a tournament knows of a match, and its replay does not."""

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


class ExportTable(NamedTuple):
    columns: Mapping[str, type]  # a `datetime` is given as its text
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


PLAYS = ExportTable(
    {
        "match": str,
        "number": int,
        "pair": int,
        "ruleset": str,
        "version": int,
        "period": int,
        "seat": int,
        "team": str,
        "entrant": str,
        "name": str,
        "card": str,
        "call": str,
        "home_goals": int,
        "away_goals": int,
        "time_ms": int,
        "fault": str,
        "stand_in": str,
    },
    _plays,
)
MATCHES = ExportTable(
    {
        "match": str,
        "number": int,
        "pair": int,
        "ruleset": str,
        "options": str,
        "tournament": str,
        **{f"entrant_{seat}": str for seat in SEATS},
        **{f"name_{seat}": str for seat in SEATS},
        "ended_at": datetime,
        "winner": str,
        "reason": str,
        "home_goals": int,
        "away_goals": int,
        "plays": int,
        "seed": str,
        "scripted": bool,
        "branched_from": str,
    },
    _match,
)
