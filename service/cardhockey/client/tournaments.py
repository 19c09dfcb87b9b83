"""`client.tournaments`: organising, entering and following tournaments."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, Unpack

from cardhockey.client.contests import Contests, ContestTerms, time_text
from cardhockey.client.reading import read
from cardhockey.tournaments.replies import (
    EntrantPresence,
    FolderReport,
    Presence,
    Tournament,
    TournamentEntry,
    TournamentSummary,
)


class TournamentTerms(ContestTerms, total=False):
    format: Literal["round_robin", "swiss", "knockout", "head_to_head"]
    entrants: Sequence[str]  # each is me, bot:NAME or player:ID
    matches_per_pairing: int
    rounds: int
    sprt: Mapping[str, float]
    seed: str
    turn_seconds: float
    matches_at_once: int
    partner: str
    max_entrants: int
    starts_at: str
    uploads_only: bool


class Tournaments(Contests[Tournament, TournamentSummary, TournamentEntry, FolderReport]):
    _collection = "tournaments"
    _contest, _summary = Tournament, TournamentSummary
    _entry, _folder_report = TournamentEntry, FolderReport

    def create(self, **terms: Unpack[TournamentTerms]) -> Tournament:
        """Create a tournament, with the caller as its organiser."""
        return read(Tournament, self._post(json=terms))

    def reschedule(self, contest_id: str, starts_at: datetime | str | None) -> Tournament:
        """Set or move the start. With None, the tournament waits to be started by hand."""
        return self._act(contest_id, "reschedule", starts_at=time_text("starts_at", starts_at))

    def presence(self, contest_id: str) -> list[EntrantPresence]:
        """For the staff: each entrant, and whether it is connected."""
        return read(Presence, self._get(contest_id, "presence")).entrants

    def take_back(self, contest_id: str, entrant: str = "me") -> None:
        """Leave a member with nothing handed in. The staff may name anyone."""
        self._connection.call("DELETE", self._path(contest_id, "entries", entrant))

    def start(self, contest_id: str) -> Tournament:
        """Begin play, once every bot that was handed in has its verdict."""
        return self._act(contest_id, "start")

    def pause(self, contest_id: str) -> Tournament:
        """Begin no more matches for now. Those under way are played out."""
        return self._act(contest_id, "pause")

    def resume(self, contest_id: str) -> Tournament:
        """End a pause."""
        return self._act(contest_id, "resume")

    def cancel(self, contest_id: str) -> Tournament:
        """End it for good. The results so far remain."""
        return self._act(contest_id, "cancel")

    def replay_forfeits(
        self,
        contest_id: str,
        entrant: str | None = None,
        *,
        turn_seconds: float | None = None,
        matches_at_once: int | None = None,
    ) -> Tournament:
        """Have one entrant's forfeits played again, or everyone's. A new pace holds from now on."""
        pace = {"turn_seconds": turn_seconds, "matches_at_once": matches_at_once}
        return self._act(contest_id, "replay-forfeits", entrant=entrant, **pace)
