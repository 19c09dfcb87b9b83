"""A match's events for its followers, whether they poll, stream or have a socket."""

from cardhockey.http.calls import Call
from cardhockey.http.following import Batch, Cursor
from cardhockey.matches.routes import present
from cardhockey.matches.rules.history import History
from cardhockey.matches.use_cases import replays
from cardhockey.news import News


class MatchCursor(Cursor):
    def __init__(self, call: Call, match_id: str, after: int) -> None:
        super().__init__(f"match:{match_id}", after)
        self._service, self._viewer, self._id = call.service, call.viewer, match_id
        self._reader = call.reader

    def look(self, news: News) -> Batch:
        history = self.latest(news)
        events = present.frames(history, self.after, self._viewer)
        return Batch(events, history.version, history.match.over)

    def latest(self, news: News) -> History:
        history: History | None = news.state
        if history is None or history.match.version < self.after:  # news can be late
            return replays.history_of(self._service, self._id, self._reader)
        if not news.is_checked:
            replays.history_of(self._service, self._id, self._reader, history)
            news.is_checked = True
        return history
