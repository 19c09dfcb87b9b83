"""What one socket follows: its account, the account's matches, and whatever the client asks for."""

from collections.abc import Callable
from contextlib import ExitStack, suppress

from cardhockey.accounts.rules.players import account_topic
from cardhockey.accounts.use_cases import following
from cardhockey.api.socket.messages import Subject
from cardhockey.api.socket.sources import (
    AccountChanges,
    Check,
    ContestEvents,
    Events,
    MatchEvents,
    Notices,
    Source,
    Token,
)
from cardhockey.http.calls import Call
from cardhockey.http.streaming import hold_place
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import list_name
from cardhockey.matches.use_cases import listings, replays
from cardhockey.news import News, Wake
from cardhockey.refusals import NotFound

_CLOCKS_DIFFER_MS = 5_000
_ENDED_REMEMBERED = 1_000


class Interests:
    """A source for each topic. `wake` is called when one should be looked at.

    Only one thread at a time may use it.
    """

    def __init__(self, call: Call, wake: Wake) -> None:
        self._call, self._service, self._wake = call, call.service, wake
        self._opened_at = self._listed_at = call.service.now()
        self._ended: dict[str, int] = {}  # how far the matches lately dropped had got, by id
        self.token = Token(call)
        self.sources: dict[str, Source] = {}

    def open(self, after: int | str) -> None:
        """Mark where everything stands. What happens from now on is owed to the client."""
        self.notices = Notices(self._call, after)
        following.watch(self._service, self.token.doubt, self.token.topic)
        self._add(self.token.topic, self.token)
        self._find_own_matches("", start=lambda history: history.version)
        joined = Check(lambda hint: self._find_own_matches(hint, self._version_at_opening))
        self._add(list_name("open", self._call.player), joined)
        self._add(self.notices.cursor.topic, self.notices)
        if self._call.query["changes"]:
            self._add(account_topic(self._call.player), AccountChanges())

    def close(self) -> None:
        following.unwatch(self._service, self.token.doubt, self.token.topic)
        for topic in list(self.sources):
            self.drop(topic)

    def follow(self, subject: Subject, after: int) -> None:
        """A follow holds a stream's place, unless it is of a match that comes anyway."""
        source = self.sources.get(subject.topic)
        if not isinstance(source, Events):
            events = MatchEvents if subject.kind == "match" else ContestEvents
            source = events(self._call, subject, after)
        latest = source.cursor.latest(News()).last
        if source.place is None:
            place = ExitStack()
            if subject.topic not in self.sources:
                place.enter_context(hold_place(self._call))
            source.place = place
        source.cursor.after = min(after, latest.version)
        self._add(subject.topic, source)

    def unfollow(self, subject: Subject) -> None:
        source = self.sources.get(subject.topic)
        if isinstance(source, MatchEvents) and source.is_own:
            source.leave_place()
        elif source:
            self.drop(subject.topic)
            self._wake(list_name("open", self._call.player), News())  # it may be theirs by now

    def drop(self, topic: str) -> None:
        source = self.sources.pop(topic)
        following.unwatch(self._service, self._wake, topic)
        if isinstance(source, Events):
            source.leave_place()
        if isinstance(source, MatchEvents):
            self._ended[source.subject.id] = source.cursor.after
            if len(self._ended) > _ENDED_REMEMBERED:
                del self._ended[next(iter(self._ended))]

    def _add(self, topic: str, source: Source) -> None:
        self.sources[topic] = source
        following.watch(self._service, self._wake, topic)
        self._wake(topic, News())

    def _find_own_matches(self, hint: str, start: Callable[[History], int]) -> None:
        """A match can begin and end between two looks, so the newest count even when over."""
        now, since = self._service.now(), self._listed_at - _CLOCKS_DIFFER_MS
        unfinished, newest = listings.own_match_ids(self._service, self._call.player, since)
        missed = [id_ for id_ in (*newest, hint) if id_ and id_ not in self._ended]
        for match_id in (*unfinished, *missed):
            subject = Subject("match", match_id)
            if subject.topic not in self.sources:
                with suppress(NotFound):
                    history = replays.history_of(self._service, match_id, self._call.player)
                    after = self._ended.get(match_id, start(history))
                    self._add(subject.topic, MatchEvents(self._call, subject, after))
        self._listed_at = now

    def _version_at_opening(self, history: History) -> int:
        if history.match.setup.imported:
            return history.version  # it happened somewhere else
        if history.created_at >= self._opened_at:
            return 0
        return max((c.version for c in history.commits if c.at < self._opened_at), default=0)
