"""What the API says about matches."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from cardhockey.accounts.replies import Profile
from cardhockey.bots import analysis
from cardhockey.engine import Entry, Replay, Score, Seat, Team, View
from cardhockey.engine.commands import Abandonment, Visibility
from cardhockey.engine.events import Finish, Winner
from cardhockey.engine.plain import Json
from cardhockey.engine.seats import Countries
from cardhockey.engine.state import Status
from cardhockey.matches.rules.highlights import Highlight
from cardhockey.replies import Model

_Scripted: TypeAlias = Annotated[bool, "The deal was known, so statistics leave it out."]
_Creator: TypeAlias = Annotated[str | None, "The id of the player who created it."]
_Tournament: TypeAlias = Annotated[str | None, "The id of its tournament."]
_Ladder: TypeAlias = Annotated[str | None, "The id of its ladder."]
_Before: TypeAlias = Annotated[str | None, "The id of the match before it."]
_Original: TypeAlias = Annotated[str | None, "The id of the match that this one branches from."]
_Metadata: TypeAlias = Annotated[Json | None, "What its creator's client stored, if anything."]
Comeback: TypeAlias = Annotated[int, "The most goals by which the winners were ever behind."]


class SeatHolder(Model):
    seat: Seat
    team: Team
    player: Annotated[Profile | None, "The player who holds the seat."]
    bot: Annotated[Profile | None, "The bot that holds the seat."]
    guest: Annotated[str | None, "In an imported match, the name of whoever sat here."]
    invited: Annotated[Profile | None, "The player for whom this empty seat is kept."]


class SeatSummary(SeatHolder):
    left: Annotated[bool, "Whether its player left the match to a stand-in."]


class SeatView(SeatHolder):
    stand_in: Annotated[Profile | None, "The bot that plays while the seat's player is absent."]


class MatchSummary(Model):
    id: str
    ruleset: str
    options: Mapping[str, bool]
    status: Status
    seats: tuple[SeatSummary, ...]
    countries: Countries
    score: Score
    winner: Winner | None
    reason: Finish | Abandonment | None
    scripted: _Scripted
    imported: bool
    visibility: Visibility
    turn_seconds: float | None
    creator: _Creator
    tournament: _Tournament
    rematch_of: _Before
    created_at: datetime
    ended_at: datetime | None
    branched_from: _Original
    metadata: _Metadata
    counted: Annotated[bool, "Whether it is in its players' statistics."]
    walkover: Annotated[bool, "Whether a tournament decided it without asking a player to play."]
    ladder: _Ladder
    highlights: tuple[Highlight, ...]
    comeback: Comeback

    optional = ("metadata", "ladder")

    @property
    def over(self) -> bool:
        return self.reason is not None


class MatchView(Model):
    """A match as the caller sees it. `view` is the game itself, in the type that bots get.

    In JSON, the view's fields stand among the others.
    """

    id: str
    view: View
    ruleset: str
    status: Status
    version: Annotated[int, "The number of events so far. Send it with a move."]
    score: Score
    winner: Winner | None
    reason: Finish | Abandonment | None
    seats: tuple[SeatView, ...]
    metadata: _Metadata
    deadline: Annotated[datetime | None, "When the turn runs out."]
    turn_seconds: float | None
    countries: Countries
    scripted: _Scripted
    commitment: Annotated[str, "The SHA-256 of the seed, in hex."]
    imported: bool
    visibility: Visibility
    creator: _Creator
    tournament: _Tournament
    rematch_of: _Before
    branched_from: _Original
    created_at: datetime
    ladder: _Ladder

    optional = ("metadata", "ladder")

    @property
    def over(self) -> bool:
        return self.reason is not None

    def view_to_move(self, seat: Seat | None = None) -> View:
        """`view` as one seat sees it: a bot's input. By default, the one that should move now."""
        moves, hands = self.view.legal_moves, self.view.hands
        if not moves:
            raise ValueError("the caller has no legal move in this match")
        if seat is None:  # only Skippy can move out of turn, and has to do so before the deal
            seat = next((move.seat for move in moves if move.seat != self.view.turn), moves[0].seat)
        south, west, north, east = (hand if n == seat else None for n, hand in enumerate(hands))
        own = tuple(move for move in moves if move.seat == seat)
        return self.view._replace(hands=(south, west, north, east), legal_moves=own)


class MoveResult(Model):
    events: Annotated[list[Entry], "The events of this move."]
    match: MatchView


class Events(Model):
    events: list[Entry]
    version: Annotated[int, "The match's version. Pass it as `after` next time."]


class HeadToHead(Model):
    """A record against one opponent."""

    opponent: Annotated[str, "What to give as the filter `opponent`."]
    name: str
    avatar: str
    wins: int
    draws: int
    losses: int
    goals_for: int
    goals_against: int


class RematchOffer(Model):
    match: Annotated[MatchSummary | None, "Null if none."]


class Absence(Model):
    """Whom the table is waiting for, and what the caller may do about it now."""

    bot_seconds: Annotated[float, "How long they must be gone for a bot to come in."]
    end_seconds: Annotated[float, "How long they must be gone for the match to end."]
    player: Annotated[
        str | None, "The id of the player to move or, before the start, of the creator."
    ] = None
    seat: Annotated[Seat | None, "The seat to move. Null before the start."] = None
    may_send_bot: Annotated[bool, "By `hand-over`, or before the start by `fill`."] = False
    may_end: Annotated[bool, "By `abandon`, or before the start by `cancel`."] = False


class ExportedMatch(Model):
    """In JSON, the replay's fields stand among the others."""

    cursor: str  # to go on after this match in a later export
    match: MatchSummary
    replay: Replay | None  # None if the match is older than the server keeps them


# The client gives these two their `json`, for which a named tuple itself has no room.
class PlayAnalysis(analysis.PlayAnalysis):
    json: Json


class SeatAnalysis(analysis.SeatAnalysis):
    json: Json


class Analysis(Model):
    """The goals that each card lost against the best one, and how much of the result was luck."""

    plays: tuple[PlayAnalysis, ...]
    seats: tuple[SeatAnalysis, ...]
    margin: analysis.Margin
    chances: tuple[analysis.Chance, ...]
    summary: str


class Pending(Model):
    status: Literal["pending"]
