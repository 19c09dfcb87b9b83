"""Everything that a socket sends. No thread is kept for it: a notice or an answer borrows one."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import orjson

from cardhockey import logs
from cardhockey.api import problems
from cardhockey.api.calls import Call
from cardhockey.api.schemas.socket import MessageId
from cardhockey.api.socket.interests import Interests
from cardhockey.api.socket.sources import Events
from cardhockey.api.socket.wire import Closing, Wire
from cardhockey.app import following
from cardhockey.app.health import StoreError
from cardhockey.engine.plain import Json
from cardhockey.refusals import CursorExpired, NotFound, TryLater, Unauthorized

log = logging.getLogger("cardhockey.api")

MOST_UNANSWERED = 256  # with this many in hand, the server reads no more until it has answered
_WRITE_BYTES = 65_536  # more than this is sent before anything else is looked at
_RETRY_SECONDS = 0.5


def refused(id_: MessageId, error: Exception) -> Json:
    refusal = problems.refusal_for(error)
    message = {"type": "refused", "id": id_, "problem": problems.problem_for(refusal)}
    return message | {"retry_after": refusal.seconds} if isinstance(refusal, TryLater) else message


class Outbox:
    def __init__(self, call: Call, wire: Wire) -> None:
        self._call, self._wire = call, wire
        self._request_id = logs.request_id.get()
        self._interests = Interests(call, self.wake)
        self._answers: list[bytes] = []
        self._heard: dict[str, str] = {}  # the latest note on each topic that is to be looked at
        self._unanswered = 0
        self._delivering = True  # so nothing goes out before `start`
        self._lock = threading.Lock()
        self._answered = threading.Condition(self._lock)
        self._telling = threading.Lock()  # held by whoever uses the interests

    def start(self) -> None:
        self._call.site.pool.submit(self._deliver)

    @contextmanager
    def interests(self) -> Iterator[Interests]:
        """An answer that is given in here goes out before whatever follows from the change."""
        with self._telling:
            yield self._interests

    def wake(self, topic: str, note: str) -> None:
        with self._lock:
            self._heard[topic] = note
            idle, self._delivering = not self._delivering, True
        if idle:
            self.start()

    def expect_answer(self) -> None:
        with self._lock:
            while self._unanswered >= MOST_UNANSWERED:
                self._answered.wait()
            self._unanswered += 1

    def answer(self, message: Json) -> None:
        with self._lock:
            self._answers.append(orjson.dumps(message))
            idle, self._delivering = not self._delivering, True
        if idle:
            self.start()

    def wait_for_answers(self) -> None:
        with self._lock:
            while self._unanswered:
                self._answered.wait()

    def _deliver(self) -> None:
        logs.request_id.set(self._request_id)
        while True:
            with self._telling:
                with self._lock:
                    answers, heard = self._answers, self._heard
                    if not (answers or heard):
                        self._delivering = False
                        return
                    self._answers, self._heard = [], {}
                answered, reached_store = len(answers), self._tell(answers, heard)
            if answered:
                with self._lock:
                    self._unanswered -= answered
                    self._answered.notify()
            if following.is_stopping(self._call.service) and not self._unanswered:
                self._close(Closing.STOPPING, "The server is stopping. Connect again.")
            elif not reached_store:
                time.sleep(_RETRY_SECONDS)

    def _tell(self, messages: list[bytes], heard: dict[str, str]) -> bool:
        """Send these, and what is new on these topics. Says whether the store answered."""
        try:
            for topic, note in heard.items() if self._wire.is_open else ():
                messages += self._look(topic, note)
                if len(heard) > 1 and sum(map(len, messages)) > _WRITE_BYTES:
                    self._wire.send(messages)
                    messages = []
        except StoreError:
            self._wire.send(messages)
            with self._lock:
                self._heard = dict.fromkeys(heard, "") | self._heard
            return False
        except Exception as error:
            self._wire.send([*messages, orjson.dumps(refused(None, error))])
            self._close(*_closing_for(error))
        else:
            self._wire.send(messages)
        return True

    def _look(self, topic: str, note: str) -> list[bytes]:
        if (source := self._interests.sources.get(topic)) is None:
            return []
        try:
            messages = source.look(note)
        except NotFound as error:
            if not isinstance(source, Events):
                raise
            followed, (kind, id_) = source.place is not None, source.subject
            self._interests.drop(topic)
            return [orjson.dumps(refused(None, error) | {f"{kind}_id": id_})] if followed else []
        if source.over:
            self._interests.drop(topic)
        elif source.more:
            self.wake(topic, "")
        return messages

    def _close(self, code: Closing, reason: str) -> None:
        if self._wire.is_open:
            self._wire.close(code, reason)


def _closing_for(error: Exception) -> tuple[Closing, str]:
    if isinstance(error, Unauthorized):
        return Closing.REVOKED, "The token was revoked."
    if isinstance(error, CursorExpired):
        return Closing.CURSOR_EXPIRED, "The cursor is too old."
    return Closing.FAILED, "The server failed."
