"""What a follower is woken with, and how soon.

Play waits for the player whose turn it is, so that player is woken at once. Everyone else is woken
as soon as the process has a moment to spare, and within 50 ms. A busy process so tells them of
several moves in one write, and has that much more time for moves.
"""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardhockey.thread_pool import Routine

_MOMENT_SECONDS = 0.005  # longer than a batch's wait for Redis, which is no sign of time to spare
_LONGEST_PUT_OFF_SECONDS = 0.05


@dataclass(slots=True)
class News:
    """All the followers of a topic in one process get the same one."""

    about: str = ""  # the id of what changed
    state: Any = None  # of the topic's own stream. Without it, a follower must read the store
    awaited: Collection[str] = ()  # the players who must act next. With none, it is for all alike
    is_checked: bool = False  # whether a follower has found that the state may be shown


Wake: TypeAlias = Callable[[str, News], None]  # given the topic. It must not block


class Inbox:
    """The news that a follower has yet to look at. One piece stands for all on its topic."""

    def __init__(self, player: str | None, rouse: Callable[[], object]) -> None:
        self._player, self._rouse = player, rouse
        self.heard: dict[str, News] = {}

    def wake(self, topic: str, news: News) -> None:
        if (earlier := self.heard.setdefault(topic, news)) is not news:
            if earlier.state is None or news.state is None:
                self.heard[topic] = News(news.about)
            elif earlier.state.last.version < news.state.last.version:  # news can be late
                self.heard[topic] = news
        if not news.awaited or self._player in news.awaited:
            self.rouse()
        elif self not in _put_off:
            _put_off[self] = time.monotonic()
            _catching_up.request()

    def rouse(self) -> None:
        _put_off.pop(self, None)
        self._rouse()


def _catch_up() -> None:
    spent = time.process_time()
    time.sleep(_MOMENT_SECONDS)
    is_busy = time.process_time() - spent > _MOMENT_SECONDS / 2
    latest = time.monotonic() - is_busy * _LONGEST_PUT_OFF_SECONDS
    for inbox, since in _put_off.copy().items():
        if since > latest:
            return _catching_up.request()
        inbox.rouse()
    return None


_put_off: dict[Inbox, float] = {}  # since when, oldest first
_catching_up = Routine(_catch_up)
_catching_up.allow()
