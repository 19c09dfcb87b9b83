"""One open socket: it reads the client's messages, and carries each out."""

import logging
import threading
import time
from collections import deque
from functools import partial

from cardhockey import logs
from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import following, presence
from cardhockey.api.socket.messages import Message, Subject, read_message
from cardhockey.api.socket.outbox import Outbox, refused
from cardhockey.api.socket.replies import AcceptedMessage, Answer
from cardhockey.api.socket.wire import Wire
from cardhockey.engine.refusals import Refusal
from cardhockey.http.calls import Call, claim_of
from cardhockey.matches.routes.moves import intent_of
from cardhockey.matches.use_cases import moves

log = logging.getLogger("cardhockey.api")

_PRESENCE_SECONDS = 5.0


class Session:
    """Messages about one subject wait in a queue of their own, so a slow one holds up no other."""

    def __init__(self, call: Call, wire: Wire) -> None:
        self._call, self._wire = call, wire
        self._request_id = logs.request_id.get()
        self._outbox = Outbox(call, wire)
        self._queues: dict[Subject, deque[Message]] = {}
        self._lock = threading.Lock()
        self._noted_at = -_PRESENCE_SECONDS

    def open(self, after: int | str) -> None:
        """Call this before the handshake is answered, and `close` whether or not it fails."""
        self._outbox.interests.open(after)
        self._note_presence()

    def close(self) -> None:
        self._outbox.interests.close()

    def run(self) -> None:
        """Serve the client until the socket closes."""
        opened, count = time.monotonic(), 0
        depth = self._call.service.config.max_json_depth
        self._outbox.start()
        for data, is_text in self._wire.messages(self._note_presence):
            if following.is_stopping(self._call.service):
                continue  # the socket closes as soon as those in hand are answered
            self._outbox.expect_answer()
            self._enqueue(read_message(data, is_text=is_text, max_depth=depth))
            self._note_presence()
            count += 1
        self._outbox.stop()
        self._report(self._wire.close_code, time.monotonic() - opened, count)

    def _report(self, code: int, seconds: float, messages: int) -> None:
        for observe in self._call.site.close_observers:
            observe(code)
        fields = {"code": code, "seconds": round(seconds, 1), "messages": messages}
        text = "A socket closed with %d after %.1f s and %d messages"
        log.info(text, *fields.values(), extra={"fields": fields})

    def _note_presence(self) -> None:
        """A page that is merely open, which has a ticket, does not make its owner a remote bot."""
        if (now := time.monotonic()) - self._noted_at >= _PRESENCE_SECONDS:
            self._noted_at = now
            note = presence.note if "ticket" in self._call.query else presence.note_awaiting_turns
            self._call.site.pool.start(partial(note, self._call.service, self._call.player))

    def _enqueue(self, message: Message) -> None:
        subject = message.subject
        with self._lock:
            if subject in self._queues:
                self._queues[subject].append(message)
                return
            self._queues[subject] = deque()
        self._call.site.pool.start(partial(self._work_through, message))

    def _work_through(self, message: Message) -> None:
        logs.request_id.set(self._request_id)
        subject = message.subject
        while True:
            if message.type == "move":
                self._outbox.answer(self._answer(message))
            else:
                self._outbox.answer(partial(self._answer, message))
            with self._lock:
                if not self._queues[subject]:
                    del self._queues[subject]
                    return
                message = self._queues[subject].popleft()

    def _answer(self, message: Message) -> Answer:
        started, status = time.perf_counter(), 200
        answer: Answer
        try:
            answer = self._move(message) if message.type == "move" else self._arrange(message)
        except Exception as error:
            answer = refused(message.id, error)
            status = answer.problem.status
        for observe in self._call.site.observers:
            observe("SOCKET", message.type, status, time.perf_counter() - started)
        return answer

    def _move(self, message: Message) -> AcceptedMessage:
        """As on the route, only a refusal or a resend counts against the rate."""
        call, match_id, topic = self._call, message.subject.id, message.subject.topic
        move, claim, note = message.sent["move"], None, None
        self._outbox.hold(topic)
        try:
            self._outbox.interests.token.check()
            if (key := message.sent.get("key")) is not None:
                claim = claim_of(call.player, key, f"/v1/matches/{match_id}/moves", move)
            caller = Caller(call.player, claim)
            change = moves.make_move(call.service, caller, match_id, intent_of(move))
            note = None if change.repeated else following.note_for(change.state)
        except Refusal:
            call.site.throttle.spend(call.player)
            raise
        finally:
            self._outbox.release(topic, note)
        if change.repeated:
            call.site.throttle.spend(call.player)
        return AcceptedMessage("accepted", message.id, match_id, change.state.version)

    def _arrange(self, message: Message) -> AcceptedMessage:
        self._call.site.throttle.spend(self._call.player)
        if message.refusal:
            raise message.refusal
        interests = self._outbox.interests
        if message.type == "ping":
            return AcceptedMessage("accepted", message.id, cursor=str(interests.notices.cursor))
        if message.type == "follow":
            interests.follow(message.subject, message.sent.get("after", 0))
        else:
            interests.unfollow(message.subject)
        return AcceptedMessage("accepted", message.id)
