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
from cardhockey.client.models import (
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
from cardhockey.client.submissions import BudgetUse, CheckFinding, CheckReport, Submission

__all__ = [
    "Analysis",
    "ApiError",
    "BudgetUse",
    "CheckFinding",
    "CheckReport",
    "Client",
    "ClientError",
    "Entrant",
    "EntrantPresence",
    "ExportedMatch",
    "FolderEntry",
    "FolderReport",
    "HandedIn",
    "LoggedFault",
    "LoggedTurn",
    "MatchSummary",
    "MatchView",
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
    "Standing",
    "Submission",
    "Tournament",
    "TournamentEntry",
    "TournamentMatch",
    "TournamentSummary",
    "UnknownEvent",
    "Unreachable",
]
