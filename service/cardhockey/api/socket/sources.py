"""The things that a socket tells its client of. Each remembers how far it has got, and no more.

So a client that reads slowly makes the server hold no backlog.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack

from cardhockey.accounts.routes import feed as present_feed
from cardhockey.accounts.use_cases import feed, following, tokens
from cardhockey.api.socket.messages import Subject
from cardhockey.api.socket.news import NewsCache
from cardhockey.api.socket.replies import TournamentEventsMessage, TurnMessage
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode, fields_sent
from cardhockey.matches.routes import present
from cardhockey.matches.rules.history import History
from cardhockey.tournaments.routes import cached
from cardhockey.tournaments.use_cases import reading

_news = NewsCache()


class Source(ABC):
    more = False  # whether the last look left something for another, with no notice to come
    over = False  # whether there will be nothing more to tell
    told: str | None = None  # how a note starts that would bring nothing new

    @abstractmethod
    def look(self, note: str) -> list[bytes]:
        """The messages that are owed. If this raises, they are still owed."""


class Check(Source):
    """Something to do at each notice, which tells the client nothing."""

    def __init__(self, check: Callable[[str], object]) -> None:
        self._check = check

    def look(self, note: str) -> list[bytes]:
        self._check(note)
        return []


class Token(Source):
    """The caller's token. It is trusted until its topic is heard of, as it is after any gap."""

    def __init__(self, call: Call) -> None:
        assert call.bearer
        self._service, self._bearer = call.service, call.bearer
        self.topic = following.revocation_topic(call.bearer)
        self._doubts = self._settled = 0

    def doubt(self) -> None:
        self._doubts += 1

    def check(self) -> None:
        if (doubts := self._doubts) != self._settled:
            tokens.check_unrevoked(self._service, self._bearer)
            self._settled = doubts

    def look(self, note: str) -> list[bytes]:
        self.check()
        return []


class Notices(Source):
    def __init__(self, call: Call, cursor: int) -> None:
        self._call = call
        self.cursor = cursor

    def look(self, note: str) -> list[bytes]:
        page = feed.read(self._call.service, self._call.player, self.cursor)
        self.cursor, self.more = page.cursor, page.more
        notices = map(present_feed.notice, page.entries)
        return [encode({"type": "notice", **fields_sent(each)}) for each in notices]


class Events(Source):
    """The events of a match or a tournament, after a version."""

    def __init__(self, call: Call, subject: Subject, after: int) -> None:
        self._call = call
        self.subject = subject
        self.after = after
        self.place: ExitStack | None = None  # held while the client has asked to follow it

    def leave_place(self) -> None:
        if self.place:
            self.place.close()
        self.place = None


class TournamentEvents(Events):
    def look(self, note: str) -> list[bytes]:
        stored = reading.find(self._call.service, self.subject.id, note)
        batch = cached.events_after(self._call, stored, self.after)
        if batch.events:
            self.after = batch.events[-1].version
        self.more = bool(batch.events) and self.after < batch.version
        self.over = batch.over and not self.more
        message = TournamentEventsMessage("tournament_events", self.subject.id, batch.encoded)
        return [encode(message)] if batch.events else []


class MatchEvents(Events):
    """A match's events, and the caller's turns in it."""

    is_own = False
    _announced: int | None = None  # the version of the last turn that was sent

    def look(self, note: str) -> list[bytes]:
        service, player = self._call.service, self._call.player
        news, messages = _news.of(service, self.subject.id, note, self.after), []
        history, version = news.history, news.version
        if self.after < version and (self.place or self._call.query["events"]):
            messages.append(news.events_message(self.after, player))
        if player in news.awaited and self._is_new_turn(history):
            view = present.own_view(service, history, player, recent=True)
            messages.append(encode(TurnMessage("turn", view)))
            self._announced = version
        self.after, self.is_own = max(self.after, version), player in news.owners
        self.over = history.match.over or not (self.is_own or self.place)
        self.told = news.note
        return messages

    def _is_new_turn(self, history: History) -> bool:
        """A turn lasts until play moves on, or the caller moves, as to clean a part of the ice."""
        if self._announced is None or history.has_moved_on(self._announced):
            return True
        own = set(map(str, history.match.seats_of(self._call.player)))
        return any(c.actor in own for c in history.commits if c.version > self._announced)
