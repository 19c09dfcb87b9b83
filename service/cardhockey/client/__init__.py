"""A typed client for the HTTP API, with retries and stream resume. `__all__` is public."""

from cardhockey.client.client import Client
from cardhockey.client.entries import (
    FolderEntry,
    FolderReport,
    HandedIn,
    SkippedFile,
    TournamentEntry,
)
from cardhockey.client.errors import ApiError, ClientError, Unreachable
from cardhockey.client.feed import Notice
from cardhockey.client.inbox import Connected, MatchEvents, TournamentEvents, Turn
from cardhockey.client.ladders import (
    Ladder,
    LadderEntry,
    LadderLoss,
    LadderStanding,
    LadderSummary,
    LadderVersion,
)
from cardhockey.client.models import (
    Absence,
    Analysis,
    Entrant,
    EntrantPresence,
    ExportedMatch,
    LoggedFault,
    LoggedTurn,
    MatchSummary,
    MatchView,
    PlayAnalysis,
    Player,
    Profile,
    SeatAnalysis,
    SeatHolder,
    SeatLog,
    Standing,
    Tournament,
    TournamentMatch,
    TournamentSummary,
)
from cardhockey.client.reading import UnknownEvent
from cardhockey.client.rosters import Roster, RosterAccount, RosterMember, RosterPreview, SkippedRow
from cardhockey.client.socket import Socket
from cardhockey.client.submissions import BudgetUse, CheckFinding, CheckReport, Submission

__all__ = [
    "Absence",
    "Analysis",
    "ApiError",
    "BudgetUse",
    "CheckFinding",
    "CheckReport",
    "Client",
    "ClientError",
    "Connected",
    "Entrant",
    "EntrantPresence",
    "ExportedMatch",
    "FolderEntry",
    "FolderReport",
    "HandedIn",
    "Ladder",
    "LadderEntry",
    "LadderLoss",
    "LadderStanding",
    "LadderSummary",
    "LadderVersion",
    "LoggedFault",
    "LoggedTurn",
    "MatchEvents",
    "MatchSummary",
    "MatchView",
    "Notice",
    "PlayAnalysis",
    "Player",
    "Profile",
    "Roster",
    "RosterAccount",
    "RosterMember",
    "RosterPreview",
    "SeatAnalysis",
    "SeatHolder",
    "SeatLog",
    "SkippedFile",
    "SkippedRow",
    "Socket",
    "Standing",
    "Submission",
    "Tournament",
    "TournamentEntry",
    "TournamentEvents",
    "TournamentMatch",
    "TournamentSummary",
    "Turn",
    "UnknownEvent",
    "Unreachable",
]
