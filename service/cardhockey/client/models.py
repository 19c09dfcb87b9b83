"""What the service answers with. Each has its whole reply in `json`."""

from dataclasses import dataclass, field
from datetime import datetime

from cardhockey.bots.luck.parts import Chance, Margin
from cardhockey.engine import Card, Replay, Score, Seat, Team, View
from cardhockey.engine.events import Winner
from cardhockey.engine.plain import Json
from cardhockey.engine.state import Status


@dataclass(frozen=True, kw_only=True)
class Model:
    json: Json = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Profile(Model):
    """A player or a bot, as others see them."""

    id: str
    name: str
    avatar: str


@dataclass(frozen=True, kw_only=True)
class Player(Profile):
    bot: bool


@dataclass(frozen=True, kw_only=True)
class SeatHolder(Model):
    seat: Seat
    team: Team
    player: Profile | None
    bot: Profile | None
    guest: str | None
    invited: Profile | None


@dataclass(frozen=True, kw_only=True)
class _Match(Model):
    id: str
    ruleset: str
    status: Status
    score: Score
    winner: Winner | None
    reason: str | None
    seats: tuple[SeatHolder, ...]
    turn_seconds: float | None
    tournament: str | None
    created_at: datetime
    metadata: Json | None = None  # what its creator gave it, if anything

    @property
    def over(self) -> bool:
        return self.reason is not None


@dataclass(frozen=True, kw_only=True)
class MatchSummary(_Match):
    ended_at: datetime | None
    counted: bool | None = None  # whether it is in the statistics


@dataclass(frozen=True, kw_only=True)
class MatchView(_Match):
    """A match as the caller sees it. `view` is the game itself, in the type that bots get."""

    version: int
    deadline: datetime | None
    commitment: str
    view: View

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


@dataclass(frozen=True, kw_only=True)
class Absence(Model):
    """Whom a table is waiting for, and what the caller may do about it."""

    player: str | None
    seat: Seat | None
    may_send_bot: bool
    may_end: bool
    bot_seconds: float
    end_seconds: float


@dataclass(frozen=True, kw_only=True)
class ExportedMatch(Model):
    cursor: str  # to go on after this match in a later export
    match: MatchSummary
    replay: Replay | None  # None if the match is older than the server keeps them


@dataclass(frozen=True, kw_only=True)
class PlayAnalysis(Model):
    version: int
    seat: Seat
    card: Card
    best: Card
    loss: float
    noise: float
    mistake: bool


@dataclass(frozen=True, kw_only=True)
class SeatAnalysis(Model):
    seat: Seat
    plays: int
    loss: float
    mistakes: int


@dataclass(frozen=True, kw_only=True)
class Analysis(Model):
    plays: tuple[PlayAnalysis, ...]
    seats: tuple[SeatAnalysis, ...]
    margin: Margin | None = None
    chances: tuple[Chance, ...] = ()
    summary: str = ""


@dataclass(frozen=True, kw_only=True)
class LoggedFault(Model):
    reason: str  # as in the match's event
    kind: str
    detail: str


@dataclass(frozen=True, kw_only=True)
class LoggedTurn(Model):
    version: int  # of the view that the bot was shown
    output: str
    fault: LoggedFault | None


@dataclass(frozen=True, kw_only=True)
class SeatLog(Model):
    seat: Seat
    submission: str
    name: str
    turns: tuple[LoggedTurn, ...]
    truncated: bool


@dataclass(frozen=True, kw_only=True)
class TournamentSummary(Model):
    id: str
    name: str
    ruleset: str
    format: str
    status: str
    paused: bool
    played: int
    total: int

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


@dataclass(frozen=True, kw_only=True)
class Entrant(Model):
    entrant: str  # bot:NAME or player:ID
    name: str
    status: str


@dataclass(frozen=True, kw_only=True)
class EntrantPresence(Entrant):
    label: str | None
    real_name: str | None
    connected: bool
    last_seen: datetime | None


@dataclass(frozen=True, kw_only=True)
class Standing(Model):
    rank: int
    entrant: str
    name: str
    points: float
    matches: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    goals_for: int
    goals_against: int
    rating: float | None
    rating_low: float | None
    rating_high: float | None


@dataclass(frozen=True, kw_only=True)
class Tournament(TournamentSummary):
    version: int
    winner: str | None
    entrants: tuple[Entrant, ...]
    standings: tuple[Standing, ...]
    winners: tuple[str, ...] = ()  # several if the win is shared, and then `winner` is None
    standings_played: int | None = None  # in a large one, it can be behind `played` for a moment


@dataclass(frozen=True, kw_only=True)
class TournamentMatch(Model):
    id: str
    number: int
    round: int
    home: str
    away: str
    status: str
    winner: str | None
    score: Score | None
