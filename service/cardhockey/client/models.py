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


@dataclass(frozen=True, kw_only=True)
class RosterAccount(Model):
    label: str
    name: str
    id: str
    entrant: str
    token: str | None
    real_name: str | None


@dataclass(frozen=True, kw_only=True)
class RosterMember(Model):
    label: str
    name: str
    account: str  # new, carried, returning, entered or withdrawn
    real_name: str | None


@dataclass(frozen=True, kw_only=True)
class SkippedRow(Model):
    line: int
    text: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class RosterReport(Model):
    """How a file was read."""

    label_column: str | None
    name_column: str | None
    skipped: tuple[SkippedRow, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Roster(RosterReport):
    items: tuple[RosterAccount, ...]


@dataclass(frozen=True, kw_only=True)
class RosterPreview(RosterReport):
    items: tuple[RosterMember, ...]


@dataclass(frozen=True, kw_only=True)
class HandedIn(Model):
    id: str  # of the submission
    sha256: str
    status: str  # checking, accepted, rejected or deleted
    problem: str | None
    handed_in_at: datetime
    handed_in_by: str  # the member or the organiser, as player:ID


@dataclass(frozen=True, kw_only=True)
class TournamentEntry(Model):
    entrant: str
    name: str
    label: str | None
    real_name: str | None
    plays: str  # submission, checking, remote or left_out
    submission: HandedIn | None  # the one that plays
    latest: HandedIn | None


@dataclass(frozen=True, kw_only=True)
class FolderEntry(TournamentEntry):
    file: str | None
    kept_own: bool


@dataclass(frozen=True, kw_only=True)
class SkippedFile(Model):
    file: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class FolderReport(Model):
    items: tuple[FolderEntry, ...]
    skipped: tuple[SkippedFile, ...]


@dataclass(frozen=True, kw_only=True)
class _Rated(Model):
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    provisional: bool
    pairs: int
    faulting: bool


@dataclass(frozen=True, kw_only=True)
class LadderStanding(_Rated):
    rank: int
    member_rank: int | None  # None for a house bot
    entrant: str
    name: str
    label: str | None
    real_name: str | None
    submission: str | None  # None for a house bot
    level_with_next: bool


@dataclass(frozen=True, kw_only=True)
class LadderSummary(Model):
    id: str
    name: str
    ruleset: str
    status: str  # open, closing or closed
    closes_at: datetime | None
    final: str | None  # a tournament's id


@dataclass(frozen=True, kw_only=True)
class Ladder(LadderSummary):
    held_up: str | None  # why its bots cannot play just now
    standings: tuple[LadderStanding, ...]


@dataclass(frozen=True, kw_only=True)
class LadderVersion(_Rated):
    id: str  # of the submission
    sha256: str
    status: str  # checking, accepted, rejected or deleted
    entered_at: datetime
    current: bool
    faults: int
    problem: str | None


@dataclass(frozen=True, kw_only=True)
class LadderEntry(Model):
    entrant: str
    name: str
    label: str | None
    real_name: str | None
    status: str  # invited, entered or withdrawn
    deadline: datetime | None
    submission: LadderVersion | None  # the one that plays
    latest: LadderVersion | None


@dataclass(frozen=True, kw_only=True)
class LadderLoss(Model):
    id: str  # of the match
    submission: str
    opponent: str
    opponent_name: str
    goals_for: int
    goals_against: int
    reason: str | None


@dataclass(frozen=True, kw_only=True)
class CheckFinding(Model):
    title: str
    kind: str | None  # of fault. None for a warning
    detail: str
    ruleset: str | None
    position: str | None
    output: str


@dataclass(frozen=True, kw_only=True)
class BudgetUse(Model):
    move_fuel: int
    move_fuel_used: int
    load_fuel: int
    load_fuel_used: int
    memory_mb: int
    memory_mb_used: int


@dataclass(frozen=True, kw_only=True)
class CheckReport(Model):
    summary: str
    text: str  # all of it, for a person to read
    findings: tuple[CheckFinding, ...]
    budget: BudgetUse | None


@dataclass(frozen=True, kw_only=True)
class Submission(Model):
    id: str
    name: str
    owner: str
    sha256: str
    status: str
    entrant: str  # for `seats` and `entrants`
    rulesets: tuple[str, ...]  # those that it is accepted for
    public: bool
    created_at: datetime
    report: CheckReport | None  # for its owner, once it is checked


@dataclass(frozen=True, kw_only=True)
class Notice(Model):
    """Something that concerns the account. Its `kind` says which of the ids it has."""

    cursor: str  # to go on after this notice
    kind: str
    at: datetime
    match_id: str | None = None
    tournament_id: str | None = None
    ladder_id: str | None = None
    submission_id: str | None = None
    player_id: str | None = None
    rematch_of: str | None = None
