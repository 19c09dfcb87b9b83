"""`client.ladders`: organising, entering and following ladders."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypedDict, Unpack

from cardhockey.client.connection import Connection, Statuses, path_to
from cardhockey.client.models import Model
from cardhockey.client.reading import read
from cardhockey.client.rosters import Rosters
from cardhockey.client.tournaments import time_text


class LadderTerms(TypedDict, total=False):
    name: str
    ruleset: str
    options: Mapping[str, bool]
    registration: Literal["invited", "open"]
    visibility: Literal["unlisted", "public"]
    closes_at: datetime | str | None
    house_bots: Sequence[str]
    move_fuel: int
    memory_mb: int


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


class Ladders(Rosters):
    """Where a method takes an `entrant`, the staff may give `player:ID` or a roster's label."""

    _collection = "ladders"

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self, **terms: Unpack[LadderTerms]) -> Ladder:
        body = {**terms, "closes_at": time_text("closes_at", terms.get("closes_at"))}
        return read(Ladder, self._connection.call("POST", path_to("ladders"), json=body))

    def get(self, ladder_id: str) -> Ladder:
        return read(Ladder, self._connection.call("GET", path_to("ladders", ladder_id)))

    def public(self, *, status: Statuses = None) -> Iterator[LadderSummary]:
        items = self._connection.pages(path_to("ladders"), {"status": status})
        return (read(LadderSummary, item) for item in items)

    def mine(self, *, status: Statuses = None) -> Iterator[LadderSummary]:
        items = self._connection.pages(path_to("me", "ladders"), {"status": status})
        return (read(LadderSummary, item) for item in items)

    def invite(self, ladder_id: str, *players: str) -> Ladder:
        return self._act(ladder_id, "entrants", entrants=players)

    def join(self, ladder_id: str) -> Ladder:
        return self._act(ladder_id, "join")

    def withdraw(self, ladder_id: str, entrant: str = "me") -> Ladder:
        return self._act(ladder_id, "withdraw", entrant=entrant)

    def enter(self, ladder_id: str, submission: str) -> LadderEntry:
        """Make a submission the caller's current version. It may still be being checked."""
        path, body = path_to("ladders", ladder_id, "entries"), {"submission": submission}
        return read(LadderEntry, self._connection.call("POST", path, json=body))

    def entries(self, ladder_id: str) -> list[LadderEntry]:
        """The caller's own entry or, for the staff, every member's."""
        return [read(LadderEntry, each) for each in self._items(ladder_id, "entries")]

    def versions(self, ladder_id: str, entrant: str = "me") -> list[LadderVersion]:
        items = self._items(ladder_id, "versions", entrant=entrant)
        return [read(LadderVersion, each) for each in items]

    def losses(
        self, ladder_id: str, entrant: str = "me", *, submission: str | None = None
    ) -> list[LadderLoss]:
        """Those that are kept of one version, by default the current one."""
        items = self._items(ladder_id, "losses", entrant=entrant, submission=submission)
        return [read(LadderLoss, each) for each in items]

    def reschedule(self, ladder_id: str, closes_at: datetime | str | None) -> Ladder:
        """Set or move the close. With None, the ladder waits to be closed by hand."""
        return self._act(ladder_id, "reschedule", closes_at=time_text("closes_at", closes_at))

    def extend(self, ladder_id: str, entrant: str, until: datetime | str | None) -> Ladder:
        """Give one member longer. None takes the extension back."""
        return self._act(ladder_id, "extensions", entrant=entrant, until=time_text("until", until))

    def set_assistants(self, ladder_id: str, *players: str) -> Ladder:
        return self._act(ladder_id, "assistants", assistants=players)

    def close(self, ladder_id: str) -> Ladder:
        return self._act(ladder_id, "close")

    def delete(self, ladder_id: str) -> None:
        self._connection.call("DELETE", path_to("ladders", ladder_id))

    def grades(self, ladder_id: str) -> bytes:
        """The content of a CSV file."""
        return self._connection.send("GET", path_to("ladders", ladder_id, "grades.csv")).content

    def sources(self, ladder_id: str) -> bytes:
        """The content of a zip with each member's current version."""
        return self._connection.send("GET", path_to("ladders", ladder_id, "sources.zip")).content

    def _act(self, ladder_id: str, action: str, **body: Any) -> Ladder:
        path = path_to("ladders", ladder_id, action)
        return read(Ladder, self._connection.call("POST", path, json=body))

    def _items(self, ladder_id: str, what: str, **query: str | None) -> Any:
        """These lists come in one page."""
        path = path_to("ladders", ladder_id, what)
        return self._connection.call("GET", path, params=query)["items"]
