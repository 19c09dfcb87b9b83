"""The things that a socket tells its client of. Each remembers how far it has got, and no more.

So a client that reads slowly makes the server hold no backlog.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack

from cardhockey.accounts.routes import feed as present_feed
from cardhockey.accounts.rules.tokens import token_topic
from cardhockey.accounts.use_cases import feed, following, tokens
from cardhockey.api.socket.messages import Subject
from cardhockey.api.socket.replies import EventsMessage, TournamentEventsMessage, TurnMessage
from cardhockey.engine.views import depends_on_seats
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode, fields_sent
from cardhockey.matches.routes import present
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import awaited_players, owners_of
from cardhockey.matches.use_cases import replays
from cardhockey.service import Service
from cardhockey.tournaments.routes import cached
from cardhockey.tournaments.use_cases import reading

_NEWS_KEPT = 1_024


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
        self.topic = token_topic(call.bearer.digest)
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


class MatchNews:
    """What all the sockets of one process need to know of a match's latest state."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.version = history.version
        self.note = following.note_for(history)
        self.awaited = awaited_players(history.match)
        self.owners = owners_of(history.match)
        self._public = -1, b""  # a version, and the message of the events after it

    def events_message(self, after: int, player: str) -> bytes:
        """Most events look the same from every seat, and then all get the spectator's message."""
        since, message = self._public
        if since == after:
            return message
        if any(depends_on_seats(entry.event) for entry in self.history.entries(after)):
            return self._render(after, player)
        self._public = after, (message := self._render(after, None))
        return message

    def _render(self, after: int, viewer: str | None) -> bytes:
        events = present.events(self.history, after, viewer)
        return encode(EventsMessage("events", self.history.id, events))


_latest: dict[str, MatchNews] = {}


def _news_of(service: Service, match_id: str, note: str, known: int) -> MatchNews:
    """A notice can be late, so its state counts only if it is as new as the `known` version."""
    news = _latest.get(match_id)
    if news and note.startswith(news.note) and news.version >= known:
        return news
    history = replays.history_of(service, match_id, note)
    if news is None or news.history is not history:
        if len(_latest) >= _NEWS_KEPT:
            _latest.clear()  # each is wanted for a moment only
        news = _latest[history.id] = MatchNews(history)
    return news


class MatchEvents(Events):
    """A match's events, and the caller's turns in it."""

    is_own = False
    _announced: int | None = None  # the version of the last turn that was sent

    def look(self, note: str) -> list[bytes]:
        service, player = self._call.service, self._call.player
        news, messages = _news_of(service, self.subject.id, note, self.after), []
        history, version = news.history, news.version
        if self.after < version and (self.place or self._call.query["events"]):
            messages.append(news.events_message(self.after, player))
        if player in news.awaited and self._is_new_turn(history):
            view = present.own_view(self._call, history, recent=True)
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
