"""`client.matches`: making, finding, joining, following and looking back at matches."""

import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Literal, TypedDict, Unpack

import httpx

from cardhockey.client.connection import Routes, Statuses, path_to
from cardhockey.client.errors import Unreachable, read_retry_after
from cardhockey.client.reading import read, read_entry, read_replay, understanding
from cardhockey.contests.replies import Twin, TwinOffer
from cardhockey.engine import Entry, Replay, Seat, replay_to_json
from cardhockey.matches.replies import (
    Absence,
    Analysis,
    ExportedMatch,
    HeadToHead,
    MatchSummary,
    MatchView,
    RematchOffer,
)
from cardhockey.matches.rules.highlights import Highlight
from cardhockey.submissions.rules.reports import SeatLog


class Seating(TypedDict, total=False):
    seats: Sequence[str]  # each is me, open, bot:NAME or player:ID
    turn_seconds: float | None
    visibility: Literal["unlisted", "public"]
    metadata: Mapping[str, Any]


class Terms(Seating, total=False):
    ruleset: str
    options: Mapping[str, bool]
    countries: Mapping[str, str]
    seed: str | None
    decks: Sequence[Sequence[str]] | None


class Filters(TypedDict, total=False):
    """Those of every list of matches."""

    entrant: str  # me, bot:NAME or player:ID
    opponent: str
    result: str  # that of `entrant`, or else of whoever's list it is
    min_margin: int
    highlight: Highlight
    ruleset: str
    since: date | str
    until: date | str


class ListFilters(Filters, total=False):
    sort: Literal["newest", "margin", "comeback"]
    metadata: str  # KEY:VALUE


class OwnFilters(ListFilters, total=False):
    counted: bool  # in the statistics


class Matches(Routes):
    _collection = "matches"

    def create(self, **terms: Unpack[Terms]) -> MatchView:
        """With no terms: classic, with the caller in seat 0 and three house bots."""
        return read(MatchView, self._post(json=terms))

    def get(
        self, match_id: str, *, at: int | None = None, seat: Seat | Literal["all"] | None = None
    ) -> MatchView:
        """The match now, or `at` a version. Once it is over, `seat` shows those hands."""
        return read(MatchView, self._get(match_id, at=at, seat=seat))

    def public(
        self, *, status: Statuses = None, **filters: Unpack[ListFilters]
    ) -> Iterator[MatchSummary]:
        """The public matches."""
        return self._list(self._path(), status=status, **filters)

    def mine(
        self,
        *,
        status: Statuses = None,
        imported: bool | None = None,
        **filters: Unpack[OwnFilters],
    ) -> Iterator[MatchSummary]:
        """The matches that the caller created or sits in, the last created first."""
        return self._list(path_to("me", "matches"), status=status, imported=imported, **filters)

    def invitations(self) -> Iterator[MatchSummary]:
        """The matches that keep a seat for the caller. `join` accepts one."""
        return self._list(path_to("me", "invitations"))

    def join(self, match_id: str, seat: Seat | None = None) -> MatchView:
        """Take a seat."""
        return self._act(match_id, "join", seat=seat)

    def invite(self, match_id: str, player_id: str, seat: Seat | None = None) -> MatchView:
        """Keep an empty seat, such as one that was declined, for a player."""
        return self._act(match_id, "invite", player=player_id, seat=seat)

    def change_seat(self, match_id: str, seat: Seat) -> MatchView:
        """Move to another seat before the start."""
        return self._act(match_id, "change-seat", seat=seat)

    def decline(self, match_id: str) -> MatchView:
        """Turn an invitation down."""
        return self._act(match_id, "decline")

    def leave(self, match_id: str, seat: Seat | None = None) -> MatchView:
        """Give up a seat before the start."""
        return self._act(match_id, "leave", seat=seat)

    def cancel(self, match_id: str) -> MatchView:
        """Call off a match that you created, before it starts."""
        return self._act(match_id, "cancel")

    def fill(self, match_id: str, bot: str | None = None) -> MatchView:
        """Put a bot in every empty seat, which starts the match."""
        return self._act(match_id, "fill", **({"bot": bot} if bot else {}))

    def hand_over(self, match_id: str, seat: Seat, bot: str | None = None) -> MatchView:
        """Have a bot play a seat."""
        return self._act(match_id, "hand-over", seat=seat, **({"bot": bot} if bot else {}))

    def absence(self, match_id: str) -> Absence:
        """Whom play is waiting for, and what may be done about it."""
        return read(Absence, self._get(match_id, "absence"))

    def abandon(self, match_id: str) -> MatchView:
        """End a match that waits for a player who has gone. Nobody wins it."""
        return self._act(match_id, "abandon")

    def reclaim(self, match_id: str, seat: Seat | None = None) -> MatchView:
        """Take a seat back from its stand-in."""
        return self._act(match_id, "reclaim", seat=seat)

    def resign(self, match_id: str, seat: Seat | None = None) -> MatchView:
        """Give the match up for the caller's team, whatever has been played meanwhile."""
        move = {"type": "resign", "seat": seat}
        return read(MatchView, self._post(match_id, "moves", json=move)["match"])

    def rematch(self, match_id: str) -> MatchView:
        """Offer or accept another match at the same table."""
        return self._act(match_id, "rematch")

    def offered_rematch(self, match_id: str) -> MatchSummary | None:
        """The rematch that is on offer or in play, without joining it."""
        return read(RematchOffer, self._get(match_id, "rematch")).match

    def events(self, match_id: str, *, after: int = 0, wait: float = 0) -> list[Entry]:
        """The events so far after a version. If there is none, waits up to `wait` seconds."""
        reply = self._get(match_id, "events", after=after, wait=wait)
        with understanding():
            return [read_entry(event) for event in reply["events"]]

    def follow(self, match_id: str, *, after: int = 0) -> Iterator[Entry]:
        """Each event after a version as it happens, with no gap or repeat, to the last."""
        events = self._connection.follow(self._path(match_id, "events"), after)
        return (read_entry(event) for event in events)

    def replay(self, match_id: str) -> Replay:
        """The replay of a match that is over."""
        return read_replay(self._get(match_id, "replay"))

    def twin(self, match_id: str) -> Twin | None:
        """The match with the same deal and the sides swapped, and where the two part ways."""
        return read(TwinOffer, self._get(match_id, "twin")).twin

    def plays(self, match_id: str) -> bytes:
        """A CSV file with a row for each card played in a match that is over."""
        return self._download(match_id, "plays.csv")

    def import_replay(self, replay: Replay | bytes) -> MatchView:
        """Upload a replay, or the bytes of a replay file."""
        body: dict[str, Any] = (
            {"json": replay_to_json(replay)} if isinstance(replay, Replay) else {"content": replay}
        )
        return read(MatchView, self._connection.call("POST", path_to("replays"), **body))

    def remove_replay(self, match_id: str) -> None:
        """Remove a match that you imported."""
        self._connection.call("DELETE", path_to("replays", match_id))

    def fork(self, match_id: str, at: int, **seating: Unpack[Seating]) -> MatchView:
        """Play on from a version of a match that is over."""
        return self._act(match_id, "forks", at=at, **seating)

    def analysis(self, match_id: str, *, wait: float = 120) -> Analysis:
        """Waits for a worker to compute it. Raises `Unreachable` after `wait` seconds."""
        path, ends = self._path(match_id, "analysis"), time.monotonic() + wait
        while (reply := self._connection.send("GET", path)).status_code == httpx.codes.ACCEPTED:
            if (left := ends - time.monotonic()) <= 0:
                raise Unreachable(f"The analysis was not ready after {wait:g} s. Ask again later.")
            time.sleep(min(read_retry_after(reply.headers.get("Retry-After")) or 1, left))
        with understanding():
            return read(Analysis, reply.json())

    def logs(self, match_id: str) -> list[SeatLog]:
        """What the caller's uploaded bots printed in a match that is over, with their faults."""
        return self._items(SeatLog, match_id, "logs")

    def past(self, player_id: str = "me", **filters: Unpack[OwnFilters]) -> Iterator[MatchSummary]:
        """A player's past matches, the last ended first. Of another player, the public ones."""
        return self._list(path_to("players", player_id, "matches"), **filters)

    def opponents(self, player_id: str = "me") -> list[HeadToHead]:
        """A player's record against each opponent, the most often met first."""
        path = path_to("players", player_id, "opponents")
        return list(self._connection.pages(HeadToHead, path, limit=None))

    def export(
        self, player_id: str = "me", *, cursor: str | None = None, **filters: Unpack[OwnFilters]
    ) -> Iterator[ExportedMatch]:
        """`past` with each match's replay, in constant memory. A cut download resumes itself."""
        path, query = path_to("players", player_id, "matches.ndjson"), {"cursor": cursor, **filters}
        rows = self._connection.export(path, query, field="cursor", parameter="cursor")
        return (read(ExportedMatch, row) for row in rows)

    def past_plays(self, player_id: str = "me", **filters: Unpack[OwnFilters]) -> bytes:
        """`plays` for all the matches of `past`, in one file."""
        path = path_to("players", player_id, "plays.csv")
        return self._connection.send("GET", path, params=filters).content

    def _act(self, match_id: str, action: str, **body: Any) -> MatchView:
        return read(MatchView, self._post(match_id, action, json=body))

    def _list(self, path: str, **query: Any) -> Iterator[MatchSummary]:
        return self._connection.pages(MatchSummary, path, **query)
