"""What a `Socket` has received but not handed over, and how far each of its streams has got."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from cardhockey.accounts.replies import Notice
from cardhockey.client.errors import ClientError
from cardhockey.client.reading import read_entry
from cardhockey.engine import Entry
from cardhockey.engine.plain import Json
from cardhockey.matches.replies import MatchView

_LAST_EVENTS = ("match_finished", "match_abandoned")  # a contest can be reopened


@dataclass(frozen=True, slots=True)
class Connected:
    """The socket has connected, perhaps again. Each turn that still waits comes next."""

    polling: bool  # the WebSocket is blocked, and HTTP requests do its work


@dataclass(frozen=True, slots=True)
class Turn:
    """The caller has a legal move in this match."""

    match: MatchView


@dataclass(frozen=True, slots=True)
class MatchEvents:
    match_id: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class TournamentEvents:
    tournament_id: str
    events: tuple[Json, ...]


@dataclass(frozen=True, slots=True)
class LadderEvents:
    ladder_id: str
    events: tuple[Json, ...]


Message: TypeAlias = Connected | Turn | Notice | MatchEvents | TournamentEvents | LadderEvents


class Subject(NamedTuple):
    """Something whose events can be followed."""

    kind: str  # "match", "tournament" or "ladder"
    id: str

    @property
    def field(self) -> str:
        return f"{self.kind}_id"


class Inbox:
    def __init__(self, cursor: str) -> None:
        self.cursor = cursor  # of the last notice
        self.followed: dict[Subject, int] = {}  # the last version of each
        self.closed = threading.Event()
        self._error: Exception | None = None
        # A turn is kept under its match's id, so that a later one replaces it.
        self._messages: OrderedDict[object, Message] = OrderedDict()
        self._changed = threading.Condition()

    def put(self, message: Message) -> None:
        with self._changed:
            if isinstance(message, Connected):
                for key in [key for key, each in self._messages.items() if isinstance(each, Turn)]:
                    del self._messages[key]
            elif isinstance(message, Notice):
                self.cursor = message.cursor
            key = message.match.id if isinstance(message, Turn) else object()
            self._messages[key] = message
            self._messages.move_to_end(key)
            self._changed.notify()

    def put_events(self, subject: Subject, events: Sequence[Json]) -> None:
        """Keep the events that carry on from the last ones, if the subject is followed."""
        with self._changed:
            had = self.followed.get(subject)
            new = [event for event in events if had is not None and event["version"] > had]
            if not new or new[0]["version"] - 1 != had:
                return
            self.followed[subject] = new[-1]["version"]
            if new[-1]["type"] in _LAST_EVENTS:
                del self.followed[subject]
            if subject.kind == "match":
                self.put(MatchEvents(subject.id, tuple(map(read_entry, new))))
            else:
                message = LadderEvents if subject.kind == "ladder" else TournamentEvents
                self.put(message(subject.id, tuple(new)))

    def follow(self, subject: Subject, after: int) -> None:
        with self._changed:
            self.followed[subject] = after

    def unfollow(self, subject: Subject) -> None:
        with self._changed:
            self.followed.pop(subject, None)

    def drop_turn(self, match_id: str, before: int) -> None:
        """A turn that was announced again while it was being taken is no longer one."""
        with self._changed:
            if (
                isinstance(turn := self._messages.get(match_id), Turn)
                and turn.match.version < before
            ):
                del self._messages[match_id]

    def close(self, error: Exception | None = None) -> None:
        """An error is raised by `take`, after the messages that came before it."""
        with self._changed:
            if not self.closed.is_set():
                self._error = error
                self.closed.set()
            if error is None:
                self._messages.clear()
            self._changed.notify_all()

    def check_open(self) -> None:
        if self.closed.is_set():
            raise self._error or ClientError("The socket is closed.")

    def take(self, timeout: float | None) -> Message | None:
        with self._changed:
            self._changed.wait_for(lambda: self._messages or self.closed.is_set(), timeout)
            if self._messages:
                return self._messages.popitem(last=False)[1]
            if self._error:
                raise self._error
            return None
