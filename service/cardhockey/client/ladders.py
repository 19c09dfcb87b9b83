"""`client.ladders`: organising, entering and following ladders."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict, Unpack

from cardhockey.client.connection import path_to
from cardhockey.client.contests import Contests, ContestTerms, time_text
from cardhockey.client.reading import read
from cardhockey.ladders.replies import (
    Ladder,
    LadderEntry,
    LadderFolderReport,
    LadderLoss,
    LadderRating,
    LadderSummary,
    LadderVersion,
    SamePlay,
)


class FinalSize(TypedDict, total=False):
    final_matches: int
    baseline_pairs: int


class LadderTerms(ContestTerms, FinalSize, total=False):
    closes_at: datetime | str | None
    house_bots: Sequence[str]
    baselines: Sequence[str]


class Ladders(Contests[Ladder, LadderSummary, LadderEntry, LadderFolderReport]):
    _collection = "ladders"
    _contest, _summary = Ladder, LadderSummary
    _entry, _folder_report = LadderEntry, LadderFolderReport

    def create(self, **terms: Unpack[LadderTerms]) -> Ladder:
        """Create a ladder, with the caller as its organiser."""
        body = {**terms, "closes_at": time_text("closes_at", terms.get("closes_at"))}
        return read(Ladder, self._post(json=body))

    def versions(self, contest_id: str, entrant: str = "me") -> list[LadderVersion]:
        """How each of a member's versions rated."""
        return self._items(LadderVersion, contest_id, "versions", entrant=entrant)

    def losses(
        self, contest_id: str, entrant: str = "me", *, submission: str | None = None
    ) -> list[LadderLoss]:
        """The matches that one version lost, by default the current one."""
        path, whose = (
            self._path(contest_id, "losses"),
            {"entrant": entrant, "submission": submission},
        )
        return list(self._connection.pages(LadderLoss, path, **whose))

    def ratings(self, player_id: str = "me") -> list[LadderRating]:
        """How a player's versions rated, on the ladders that the caller may list."""
        path = path_to("players", player_id, "ratings")
        return list(self._connection.pages(LadderRating, path, limit=None))

    def reschedule(self, contest_id: str, closes_at: datetime | str | None) -> Ladder:
        """Set or move the close. With None, the ladder waits to be closed by hand."""
        return self._act(contest_id, "reschedule", closes_at=time_text("closes_at", closes_at))

    def size_final(self, contest_id: str, **size: Unpack[FinalSize]) -> Ladder:
        """Choose how much is played at the close. The result's `estimate` says what that buys."""
        return self._act(contest_id, "final-size", **size)

    def extend(self, contest_id: str, entrant: str, until: datetime | str | None) -> Ladder:
        """Give one member longer. None takes the extension back."""
        return self._act(contest_id, "extensions", entrant=entrant, until=time_text("until", until))

    def close(self, contest_id: str) -> Ladder:
        """Close it now. Extensions stand."""
        return self._act(contest_id, "close")

    def same_play(self, contest_id: str) -> list[SamePlay]:
        """The entries that played alike, once everything after the close is played."""
        return self._items(SamePlay, contest_id, "same-play")

    def grades(self, contest_id: str, *columns: str) -> bytes:
        """A CSV file with a row for each student. For a platform to import, name its `columns`."""
        return self._download(contest_id, "grades.csv", columns=",".join(columns) or None)

    def sources(self, contest_id: str) -> bytes:
        """The content of a zip with each member's current version."""
        return self._download(contest_id, "sources.zip")
