"""The things that a socket tells its client of. Each remembers how far it has got, and no more.

So a client that reads slowly makes the server hold no backlog.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import orjson

from cardhockey.accounts.routes import feed
from cardhockey.accounts.rules.tokens import token_topic
from cardhockey.accounts.use_cases import tokens
from cardhockey.api.socket.messages import Subject
from cardhockey.api.socket.replies import (
    ChangedMessage,
    EventsMessage,
    LadderEventsMessage,
    TournamentEventsMessage,
    TurnMessage,
)
from cardhockey.api.socket.wire import frame_of
from cardhockey.contests.routes.events import ContestCursor
from cardhockey.contests.routes.shared import ContestRoutes
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode
from cardhockey.http.following import embedded
from cardhockey.ladders.routes import organising as ladders
from cardhockey.matches.routes import present
from cardhockey.matches.routes.following import MatchCursor
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import awaited_players, owners_of
from cardhockey.news import News
from cardhockey.replies import Model
from cardhockey.tournaments.routes import organising as tournaments

_CONTESTS: dict[str, tuple[ContestRoutes[Any], Callable[..., Model]]] = {
    "tournament": (tournaments.SHARED, TournamentEventsMessage),
    "ladder": (ladders.SHARED, LadderEventsMessage),
}


class Source(ABC):
    more = False  # whether the last look left something for another, with no news to come
    over = False  # whether there will be nothing more to tell

    @abstractmethod
    def look(self, news: News) -> bytes:
        """The frames that are owed. If this raises, they are still owed."""


class Check(Source):
    """Something to do at any news, which tells the client nothing."""

    def __init__(self, check: Callable[[str], object]) -> None:
        self._check = check

    def look(self, news: News) -> bytes:
        self._check(news.about)
        return b""


class Token(Source):
    """The caller's token. It is trusted until its topic is heard of, as it is after any gap."""

    def __init__(self, call: Call) -> None:
        assert call.bearer
        self._service, self._bearer = call.service, call.bearer
        self.topic = token_topic(call.bearer.digest)
        self._doubts, self._settled = 1, 0

    def doubt(self, topic: str, news: News) -> None:
        self._doubts += 1

    def check(self) -> None:
        if (doubts := self._doubts) != self._settled:
            tokens.check_unrevoked(self._service, self._bearer)
            self._settled = doubts

    def look(self, news: News) -> bytes:
        self._doubts += 1
        self.check()
        return b""


class Notices(Source):
    def __init__(self, call: Call, after: int | str) -> None:
        self.cursor = feed.NoticeCursor(call, after)

    def look(self, news: News) -> bytes:
        notices = self.cursor.read(news)
        self.more = self.cursor.more
        return b"".join(frame_of(b'{"type":"notice",' + each.json[1:]) for each in notices)


def _changed(match_id: str | None = None) -> bytes:
    return frame_of(encode(ChangedMessage("changed", match_id)))


class AccountChanges(Source):
    def look(self, news: News) -> bytes:
        return _changed()


class Events(Source):
    """The events of a match or a contest."""

    def __init__(self, subject: Subject, cursor: MatchCursor | ContestCursor[Any]) -> None:
        self.subject, self.cursor = subject, cursor
        self.place: ExitStack | None = None  # held while the client has asked to follow it

    def leave_place(self) -> None:
        if self.place:
            self.place.close()
        self.place = None


class ContestEvents(Events):
    def __init__(self, call: Call, subject: Subject, after: int) -> None:
        it, self._message = _CONTESTS[subject.kind]
        super().__init__(subject, ContestCursor(it.kind, it.show_event, call, subject.id, after))

    def look(self, news: News) -> bytes:
        events = embedded(self.cursor.read(news))
        self.more, self.over = self.cursor.more, self.cursor.over
        message = self._message(f"{self.subject.kind}_events", self.subject.id, events)
        return frame_of(encode(message)) if events else b""


class MatchEvents(Events):
    """A match's events, and the caller's turns in it."""

    cursor: MatchCursor
    is_own = False
    _places: object = None  # those by which `is_own` was found
    _announced: int | None = None  # the version of the last turn that was sent

    def __init__(self, call: Call, subject: Subject, after: int) -> None:
        super().__init__(subject, MatchCursor(call, subject.id, after))
        self._call, self._player, self._wants_events = call, call.player, call.query["events"]
        self._wants_changes = call.query["changes"]

    def look(self, news: News) -> bytes:
        cursor, player, frames = self.cursor, self._player, b""
        match = (history := cursor.latest(news)).match
        if cursor.after < match.version and (self._wants_events or self.place):
            events = embedded(present.frames(history, cursor.after, player))
            frames = frame_of(orjson.dumps(EventsMessage("events", history.id, events)))
        if player in awaited_players(match) and self._is_new_turn(history):
            view = present.view_in_play(self._call, history, player)
            frames += frame_of(orjson.dumps(TurnMessage("turn", view)))
            self._announced = match.version
        if self._wants_changes and news.state is None and not match.over:  # so not just an append
            frames += _changed(history.id)
        cursor.after = max(cursor.after, match.version)
        if match.places is not self._places:
            self._places, self.is_own = match.places, player in owners_of(match)
        self.over = match.over or not (self.is_own or self.place)
        return frames

    def _is_new_turn(self, history: History) -> bool:
        """A turn lasts until play moves on, or the caller moves, as to clean a part of the ice."""
        if self._announced is None or history.has_moved_on(self._announced):
            return True
        own = set(map(str, history.match.seats_of(self._player)))
        return any(c.actor in own for c in history.commits if c.version > self._announced)
