"""`client.tournaments`: organising, entering and following tournaments."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypedDict, Unpack

from cardhockey.client.connection import Connection, Statuses, path_to
from cardhockey.client.entries import Entries
from cardhockey.client.models import EntrantPresence, Tournament, TournamentMatch, TournamentSummary
from cardhockey.client.reading import read, read_replay
from cardhockey.client.rosters import Rosters
from cardhockey.engine import Replay
from cardhockey.engine.plain import Json


class Terms(TypedDict, total=False):
    name: str
    ruleset: str
    options: Mapping[str, bool]
    format: Literal["round_robin", "swiss", "knockout", "head_to_head"]
    entrants: Sequence[str]  # each is me, bot:NAME or player:ID
    matches_per_pairing: int
    rounds: int
    sprt: Mapping[str, float]
    seed: str
    turn_seconds: float
    matches_at_once: int
    partner: str
    registration: Literal["invited", "open"]
    max_entrants: int
    starts_at: str
    visibility: Literal["unlisted", "public"]
    uploads_only: bool
    move_fuel: int
    memory_mb: int
    accounts_from: str  # an earlier event, whose rosters' students are entered


def time_text(name: str, time: datetime | str | None) -> str | None:
    if not isinstance(time, datetime):
        return time
    if time.utcoffset() is None:
        raise ValueError(f"{name} needs a time zone, such as astimezone() gives")
    return time.isoformat()


class Tournaments(Rosters, Entries):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self, **terms: Unpack[Terms]) -> Tournament:
        return read(Tournament, self._connection.call("POST", path_to("tournaments"), json=terms))

    def get(self, tournament_id: str) -> Tournament:
        return read(Tournament, self._connection.call("GET", path_to("tournaments", tournament_id)))

    def public(self, *, status: Statuses = None) -> Iterator[TournamentSummary]:
        return self._list(path_to("tournaments"), status)

    def mine(self, *, status: Statuses = None) -> Iterator[TournamentSummary]:
        """Those that the caller organises, has entered or is invited to."""
        return self._list(path_to("me", "tournaments"), status)

    def join(self, tournament_id: str) -> Tournament:
        """Accept an invitation, or enter an open tournament."""
        return self._act(tournament_id, "join")

    def add(self, tournament_id: str, *entrants: str) -> Tournament:
        """Enter bots and invite players, after the start too if the format allows it."""
        return self._act(tournament_id, "entrants", entrants=entrants)

    def reschedule(self, tournament_id: str, starts_at: datetime | str | None) -> Tournament:
        """Set or move the start. With None, the tournament waits to be started by hand."""
        return self._act(tournament_id, "reschedule", starts_at=time_text("starts_at", starts_at))

    def presence(self, tournament_id: str) -> list[EntrantPresence]:
        """For the organiser: each entrant, and whether it is connected."""
        reply = self._connection.call("GET", path_to("tournaments", tournament_id, "presence"))
        return [read(EntrantPresence, each) for each in reply["entrants"]]

    def withdraw(self, tournament_id: str, entrant: str | None = None) -> Tournament:
        """Decline or leave. The organiser may name any entrant."""
        return self._act(tournament_id, "withdraw", **({"entrant": entrant} if entrant else {}))

    def start(self, tournament_id: str) -> Tournament:
        return self._act(tournament_id, "start")

    def pause(self, tournament_id: str) -> Tournament:
        return self._act(tournament_id, "pause")

    def resume(self, tournament_id: str) -> Tournament:
        return self._act(tournament_id, "resume")

    def cancel(self, tournament_id: str) -> Tournament:
        return self._act(tournament_id, "cancel")

    def replay_forfeits(
        self,
        tournament_id: str,
        entrant: str | None = None,
        *,
        turn_seconds: float | None = None,
        matches_at_once: int | None = None,
    ) -> Tournament:
        """Have one entrant's forfeits played again, or everyone's. A new pace holds from now on."""
        asked_for = {
            "entrant": entrant,
            "turn_seconds": turn_seconds,
            "matches_at_once": matches_at_once,
        }
        given = {name: value for name, value in asked_for.items() if value is not None}
        return self._act(tournament_id, "replay-forfeits", **given)

    def follow(self, tournament_id: str, *, after: int = 0) -> Iterator[Json]:
        """Each event after a version as it happens, as JSON, until the tournament is over."""
        return self._connection.follow(path_to("tournaments", tournament_id, "events"), after)

    def matches(self, tournament_id: str) -> Iterator[TournamentMatch]:
        items = self._connection.pages(path_to("tournaments", tournament_id, "matches"), {})
        return (read(TournamentMatch, item) for item in items)

    def replays(self, tournament_id: str) -> Iterator[Replay]:
        """The replay of each match that was played and is kept. A cut download resumes itself."""
        path = path_to("tournaments", tournament_id, "replays.ndjson")
        rows = self._connection.export(path, {}, field="number", parameter="after")
        return (read_replay(row) for row in rows if "events" in row)

    def plays(self, tournament_id: str, *, after: int = 0) -> bytes:
        """A CSV file with a row for each card played, in the matches after a number."""
        path = path_to("tournaments", tournament_id, "plays.csv")
        return self._connection.send("GET", path, params={"after": after}).content

    def _act(self, tournament_id: str, action: str, **body: Any) -> Tournament:
        path = path_to("tournaments", tournament_id, action)
        return read(Tournament, self._connection.call("POST", path, json=body))

    def _list(self, path: str, status: Statuses) -> Iterator[TournamentSummary]:
        items = self._connection.pages(path, {"status": status})
        return (read(TournamentSummary, item) for item in items)
