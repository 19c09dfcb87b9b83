"""Following a contest. Each commit is rendered once in a process, however many follow it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from cardhockey.contests.rules.state import S
from cardhockey.contests.use_cases.kinds import Kind, Unread
from cardhockey.http.calls import Call
from cardhockey.http.encoding import json_form
from cardhockey.http.following import Batch, Cursor, Frame
from cardhockey.news import News
from cardhockey.offloading import offload
from cardhockey.replies import moment

_PART_BYTES = 500_000  # of a long history
_COMMIT_BYTES = 500  # of memory, roughly


class ContestCursor(Cursor, Generic[S]):
    def __init__(
        self,
        kind: Kind[S, Any],
        show: Callable[[S, Any], tuple[str, object]],
        call: Call,
        id_: str,
        after: int,
    ) -> None:
        """`show` gives an event's type and fields, as anyone may see them."""
        super().__init__(kind.topic(call.service, id_), after)
        self._kind, self._show, self._call, self._id = kind, show, call, id_

    def look(self, news: News) -> Batch:
        service, memo, frames = self._call.service, self._call.site.replies, list[Frame]()
        state = self.latest(news)
        for commit in self._kind.commits_after(service, state, self.after):
            make = partial(offload, partial(self._render, state, commit))
            rendered = memo.get(("events", state.id, commit.head), make, _length)
            frames += (each for each in rendered if each.version > self.after)
            if _length(frames) > _PART_BYTES:
                break
        return Batch(frames, state.last.version, state.over)

    def latest(self, news: News) -> S:
        """The reader is checked each time, since they may have left a private contest."""
        state = self._kind.get(self._call.service, self._id, news.state)
        return self._kind.require_reader(self._call.service, state, self._call.reader)

    def _render(self, state: S, commit: Unread) -> list[Frame]:
        events, frames = commit.decode(), []
        for version, event in enumerate(events, commit.version - len(events) + 1):
            type_, shown = self._show(state, event)
            envelope = {"version": version, "at": moment(commit.at), "type": type_}
            frames.append(Frame.of(version, envelope | json_form(shown)))
        return frames


def _length(frames: list[Frame]) -> int:
    return _COMMIT_BYTES + sum(len(frame.json) for frame in frames)
