"""What the sockets of one process all need to know of a match's latest state, worked out once."""

from cardhockey.accounts.use_cases import following
from cardhockey.api.socket.replies import EventsMessage
from cardhockey.engine.views import depends_on_seats
from cardhockey.http.encoding import encode
from cardhockey.matches.routes import present
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import awaited_players, owners_of
from cardhockey.matches.use_cases import replays
from cardhockey.service import Service

_KEPT = 1_024


class MatchNews:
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


class NewsCache:
    def __init__(self) -> None:
        self._latest: dict[str, MatchNews] = {}

    def of(self, service: Service, match_id: str, note: str, known: int) -> MatchNews:
        """A notice can be late, so its state counts only if it is as new as the `known` version."""
        news = self._latest.get(match_id)
        if news and note.startswith(news.note) and news.version >= known:
            return news
        history = replays.history_of(service, match_id, note)
        if news is None or news.history is not history:
            if len(self._latest) >= _KEPT:
                self._latest = {}  # each is wanted for a moment only
            news = self._latest[history.id] = MatchNews(history)
        return news
