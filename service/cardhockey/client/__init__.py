"""A typed client for the HTTP API, with retries and stream resume. `__all__` is public."""

from cardhockey.client.client import Client
from cardhockey.client.errors import ApiError, ClientError, Unreachable
from cardhockey.client.models import (
    Analysis,
    Entrant,
    EntrantPresence,
    ExportedMatch,
    MatchSummary,
    MatchView,
    PlayAnalysis,
    Player,
    Profile,
    SeatAnalysis,
    SeatHolder,
    Standing,
    Tournament,
    TournamentMatch,
    TournamentSummary,
)
from cardhockey.client.reading import UnknownEvent
from cardhockey.client.rosters import Roster, RosterAccount, RosterMember, RosterPreview, SkippedRow

__all__ = [
    "Analysis",
    "ApiError",
    "Client",
    "ClientError",
    "Entrant",
    "EntrantPresence",
    "ExportedMatch",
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
    "SkippedRow",
    "Standing",
    "Tournament",
    "TournamentMatch",
    "TournamentSummary",
    "UnknownEvent",
    "Unreachable",
]
