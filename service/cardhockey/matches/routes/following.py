"""A match's events for its followers, whether they poll, stream or have a socket."""

from cardhockey.engine.views import depends_on_seats
from cardhockey.http.calls import Call
from cardhockey.http.following import Batch, Cursor, Frame
from cardhockey.matches.routes import present
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import awaited_players, owners_of
from cardhockey.matches.use_cases import replays
from cardhockey.news import News


class Latest:
    """What all the followers in a process need of a match's new state, worked out once."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.version, self.over = history.version, history.match.over
        self.awaited, self.owners = awaited_players(history.match), owners_of(history.match)
        self._public: dict[int, Batch] = {}  # by the version that it follows

    def events(self, after: int, viewer: str | None) -> Batch:
        """Most events look the same from every seat, and then everyone gets the same bytes."""
        if batch := self._public.get(after):
            return batch
        entries = present.events(self.history, after, viewer)
        frames = tuple([Frame.of(entry.version, entry) for entry in entries])
        batch = Batch(frames, self.version, self.over)
        if not any(depends_on_seats(entry.event) for entry in entries):
            self._public[after] = batch
        return batch


class MatchCursor(Cursor):
    def __init__(self, call: Call, match_id: str, after: int) -> None:
        super().__init__(f"match:{match_id}", after)
        self._service, self._viewer, self._id = call.service, call.viewer, match_id

    def look(self, news: News) -> Batch:
        return self.latest(news).events(self.after, self._viewer)

    def latest(self, news: News) -> Latest:
        shared: Latest | None = news.shared
        if shared is None and news.state:
            shared = news.shared = Latest(replays.history_of(self._service, self._id, news.state))
        if shared and shared.version >= self.after:  # news can be late
            return shared
        return Latest(replays.history_of(self._service, self._id))
