"""A typed client for the HTTP API, with retries and stream resume. `__all__` is public."""

from cardhockey.accounts.replies import Me, NewToken, Notice, Player, Profile, Token
from cardhockey.client.client import Client
from cardhockey.client.errors import ApiError, ClientError, Unreachable
from cardhockey.client.inbox import Connected, MatchEvents, TournamentEvents, Turn
from cardhockey.client.reading import UnknownEvent
from cardhockey.client.socket import Socket
from cardhockey.contests.replies import (
    ContestMatch,
    Crosstable,
    Estimate,
    Roster,
    RosterAccount,
    RosterMember,
    RosterPreview,
    SignInLink,
    Twin,
)
from cardhockey.contests.rules.folders import SkippedFile
from cardhockey.contests.rules.rosters.skipping import SkippedRow
from cardhockey.ladders.replies import (
    BaselineScore,
    FinalEstimate,
    Ladder,
    LadderEntry,
    LadderEstimate,
    LadderLoss,
    LadderRating,
    LadderStanding,
    LadderSummary,
    LadderVersion,
    SamePlay,
)
from cardhockey.matches.replies import (
    Absence,
    Analysis,
    ExportedMatch,
    HeadToHead,
    MatchSummary,
    MatchView,
    PlayAnalysis,
    SeatAnalysis,
    SeatHolder,
)
from cardhockey.submissions.replies import Submission
from cardhockey.submissions.rules.reports import (
    BudgetUse,
    CheckFinding,
    CheckReport,
    LoggedFault,
    LoggedTurn,
    SeatLog,
)
from cardhockey.tournaments.replies import (
    Entrant,
    EntrantPresence,
    FolderEntry,
    FolderReport,
    HandedIn,
    Standing,
    Tournament,
    TournamentEntry,
    TournamentSummary,
)

TournamentMatch = ContestMatch

__all__ = [
    "Absence",
    "Analysis",
    "ApiError",
    "BaselineScore",
    "BudgetUse",
    "CheckFinding",
    "CheckReport",
    "Client",
    "ClientError",
    "Connected",
    "ContestMatch",
    "Crosstable",
    "Entrant",
    "EntrantPresence",
    "Estimate",
    "ExportedMatch",
    "FinalEstimate",
    "FolderEntry",
    "FolderReport",
    "HandedIn",
    "HeadToHead",
    "Ladder",
    "LadderEntry",
    "LadderEstimate",
    "LadderLoss",
    "LadderRating",
    "LadderStanding",
    "LadderSummary",
    "LadderVersion",
    "LoggedFault",
    "LoggedTurn",
    "MatchEvents",
    "MatchSummary",
    "MatchView",
    "Me",
    "NewToken",
    "Notice",
    "PlayAnalysis",
    "Player",
    "Profile",
    "Roster",
    "RosterAccount",
    "RosterMember",
    "RosterPreview",
    "SamePlay",
    "SeatAnalysis",
    "SeatHolder",
    "SeatLog",
    "SignInLink",
    "SkippedFile",
    "SkippedRow",
    "Socket",
    "Standing",
    "Submission",
    "Token",
    "Tournament",
    "TournamentEntry",
    "TournamentEvents",
    "TournamentMatch",
    "TournamentSummary",
    "Turn",
    "Twin",
    "UnknownEvent",
    "Unreachable",
]
