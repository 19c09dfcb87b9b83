"""Everything that a socket sends. No thread is kept for it: news or an answer borrows one."""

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
from cardhockey.api.socket.wire import Closing, Wire, frame_of
from cardhockey.http import problems
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode
from cardhockey.http.health import StoreError
from cardhockey.news import Inbox, News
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
        self._delivery = Routine(self._deliver)
        self._inbox = Inbox(call.player, self._delivery.request)
        self.interests = Interests(call, self._inbox.wake)
        self._answers: deque[Callable[[], Answer]] = deque()
        self.asked = self._answered = 0
        self._progress = threading.Event()
        self._progress.set()

    def start(self) -> None:
        self._delivery.allow()

    def stop(self) -> None:
        """Once the wire has closed. It waits for the messages in hand to be carried out."""
        self._wait_until_unanswered(0)
        self._delivery.forbid()

    def expect_answer(self) -> None:
        self._wait_until_unanswered(MOST_UNANSWERED - 1)
        self.asked += 1

    def answer(self, answer: Callable[[], Answer]) -> None:
        """The function may change the interests. What follows from that goes out after it."""
        self._answers.append(answer)
        self._inbox.rouse()

    def _wait_until_unanswered(self, most: int) -> None:
        while self.asked - self._answered > most:
            self._progress.clear()
            if self.asked - self._answered > most:
                self._progress.wait()

    def _deliver(self) -> None:
        logs.request_id.set(self._request_id)
        if self._answers:
            self._send_answers(len(self._answers))
        else:
            self._send_with_news(b"")
        if self.asked == self._answered and following.is_stopping(self._service):
            self._wire.close(Closing.STOPPING, "The server is stopping. Connect again.")

    def _send_answers(self, count: int) -> None:
        try:
            answers = [frame_of(encode(self._answers.popleft()())) for _ in range(count)]
            self._send_with_news(b"".join(answers))
        finally:
            self._answered += count
            if not self._progress.is_set():
                self._progress.set()

    def _send_with_news(self, data: bytes) -> None:
        heard = self._inbox.heard
        for topic in tuple(heard) if self._wire.is_open else ():
            try:
                data += self._look(topic, heard.pop(topic))
            except StoreError:
                self._wire.send(data)
                time.sleep(_RETRY_SECONDS)
                return self._inbox.wake(topic, News())
            except Exception as error:
                self._wire.send(data + frame_of(encode(refused(None, error))))
                return self._wire.close(*_closing_for(error))
            if len(data) > _WRITE_BYTES:
                self._delivery.request()
                break
        return self._wire.send(data)

    def _look(self, topic: str, news: News) -> bytes:
        if (source := self.interests.sources.get(topic)) is None:
            return b""
        try:
            frames = source.look(news)
        except NotFound as error:
            if not isinstance(source, Events):
                raise
            followed, (kind, id_) = source.place is not None, source.subject
            self.interests.drop(topic)
            gone = refused(None, error, **{f"{kind}_id": id_})
            return frame_of(encode(gone)) if followed else b""
        if source.over:
            self.interests.drop(topic)
        elif source.more:
            self._inbox.wake(topic, News())
        return frames


def _closing_for(error: Exception) -> tuple[Closing, str]:
    if isinstance(error, Unauthorized):
        return Closing.REVOKED, str(error)
    if isinstance(error, CursorExpired):
        return Closing.CURSOR_EXPIRED, "The cursor is too old."
    return Closing.FAILED, "The server failed."
