"""Everything that a socket sends. No thread is kept for it: a notice or an answer borrows one."""

import threading
import time
from collections import deque
from collections.abc import Callable

from cardhockey import logs
from cardhockey.accounts.use_cases import following
from cardhockey.api.socket.interests import Interests
from cardhockey.api.socket.messages import MessageId
from cardhockey.api.socket.replies import Answer, RefusedMessage
from cardhockey.api.socket.sources import Events
from cardhockey.api.socket.wire import Closing, Wire
from cardhockey.http import problems
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode
from cardhockey.http.health import StoreError
from cardhockey.refusals import CursorExpired, NotFound, TryLater, Unauthorized
from cardhockey.thread_pool import Routine

MOST_UNANSWERED = 256  # with this many in hand, the server reads no more until it has answered
_WRITE_BYTES = 65_536  # more than this is sent before anything else is looked at
_RETRY_SECONDS = 0.5


def refused(id_: MessageId, error: Exception, **removed: str) -> RefusedMessage:
    refusal = problems.refusal_for(error)
    retry_after = refusal.seconds if isinstance(refusal, TryLater) else None
    return RefusedMessage("refused", id_, problems.problem_for(refusal), retry_after, **removed)


class Outbox:
    """Between `start` and `stop`, only its deliveries use the interests, and one runs at a time."""

    def __init__(self, call: Call, wire: Wire) -> None:
        self._service, self._wire = call.service, wire
        self._request_id = logs.request_id.get()
        self.interests = Interests(call, self.wake)
        self._delivery = Routine(call.site.pool, self._deliver)
        self._answers: deque[Answer | Callable[[], Answer]] = deque()
        self._heard: dict[str, str] = {}  # the latest note on each topic that is to be looked at
        self._held: set[str] = set()
        self._asked = self._answered = 0
        self._progress = threading.Event()
        self._progress.set()

    def start(self) -> None:
        self._delivery.allow()

    def stop(self) -> None:
        """Once the wire has closed. It waits for the messages in hand to be carried out."""
        self._wait_until_unanswered(0)
        self._delivery.forbid()

    def wake(self, topic: str, note: str) -> None:
        if topic == self.interests.token.topic:
            self.interests.token.doubt()
        source = self.interests.sources.get(topic)
        if source and source.told and note.startswith(source.told):
            return
        self._heard[topic] = note
        if topic not in self._held:
            self._delivery.request()

    def hold(self, topic: str) -> None:
        """Leave a topic until `release`, so that a move's answer and its events are one write."""
        self._held.add(topic)

    def release(self, topic: str, note: str | None) -> None:
        """Call `answer` next. A note spares waiting for the notice."""
        self._held.discard(topic)
        if note:
            self._heard.setdefault(topic, note)

    def expect_answer(self) -> None:
        self._wait_until_unanswered(MOST_UNANSWERED - 1)
        self._asked += 1

    def answer(self, answer: Answer | Callable[[], Answer]) -> None:
        """A function may change the interests. Its answer goes out before what follows from it."""
        self._answers.append(answer)
        self._delivery.request()

    def _wait_until_unanswered(self, most: int) -> None:
        while self._asked - self._answered > most:
            self._progress.clear()
            if self._asked - self._answered > most:
                self._progress.wait()

    def _deliver(self) -> None:
        logs.request_id.set(self._request_id)
        answers = [self._answers.popleft() for _ in range(len(self._answers))]
        try:
            self._send_with_news([encode(a() if callable(a) else a) for a in answers])
        finally:
            self._answered += len(answers)
            if answers and not self._progress.is_set():
                self._progress.set()
        if self._asked == self._answered and following.is_stopping(self._service):
            self._wire.close(Closing.STOPPING, "The server is stopping. Connect again.")

    def _send_with_news(self, messages: list[bytes]) -> None:
        size = 0
        for topic in tuple(self._heard) if self._wire.is_open else ():
            if topic in self._held:
                continue
            try:
                news = self._look(topic, self._heard.pop(topic))
            except StoreError:
                self._wire.send(messages)
                time.sleep(_RETRY_SECONDS)
                return self.wake(topic, "")
            except Exception as error:
                self._wire.send([*messages, encode(refused(None, error))])
                return self._wire.close(*_closing_for(error))
            messages += news
            if (size := size + sum(map(len, news))) > _WRITE_BYTES:
                self._delivery.request()
                break
        return self._wire.send(messages) if messages else None

    def _look(self, topic: str, note: str) -> list[bytes]:
        if (source := self.interests.sources.get(topic)) is None:
            return []
        try:
            messages = source.look(note)
        except NotFound as error:
            if not isinstance(source, Events):
                raise
            followed, (kind, id_) = source.place is not None, source.subject
            self.interests.drop(topic)
            return [encode(refused(None, error, **{f"{kind}_id": id_}))] if followed else []
        if source.over:
            self.interests.drop(topic)
        elif source.more:
            self.wake(topic, "")
        return messages


def _closing_for(error: Exception) -> tuple[Closing, str]:
    if isinstance(error, Unauthorized):
        return Closing.REVOKED, "The token was revoked."
    if isinstance(error, CursorExpired):
        return Closing.CURSOR_EXPIRED, "The cursor is too old."
    return Closing.FAILED, "The server failed."
