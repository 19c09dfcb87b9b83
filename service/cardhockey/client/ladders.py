"""`client.ladders`: organising, entering and following ladders."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypedDict, Unpack

from cardhockey.client.connection import Connection, Statuses, path_to
from cardhockey.client.models import (
    Ladder,
    LadderEntry,
    LadderLoss,
    LadderSummary,
    LadderVersion,
)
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
