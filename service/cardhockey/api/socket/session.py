"""One open socket: it reads the client's messages, and carries each out."""

import logging
import threading
import time
from collections import deque
from functools import partial

from cardhockey import thread_pool
from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import following, presence
from cardhockey.api.socket.messages import Message, Subject, read_message
from cardhockey.api.socket.outbox import Outbox, refused
from cardhockey.api.socket.replies import AcceptedMessage, Answer
from cardhockey.api.socket.wire import Wire
from cardhockey.commits import Change
from cardhockey.engine.refusals import Refusal
from cardhockey.http.calls import Call, claim_of
from cardhockey.matches.routes.moves import intent_of
from cardhockey.matches.use_cases import moves

log = logging.getLogger("cardhockey.api")

_PRESENCE_SECONDS = 5.0
_CLOSING_PAUSE_SECONDS = 0.001  # a crowd that leaves at once is seen off a few at a time


class Session:
    """Messages about one subject wait in a queue of their own, so a slow one holds up no other."""

    def __init__(self, call: Call, wire: Wire) -> None:
        self._call, self._service, self._wire = call, call.service, wire
        self._player = call.player
        self._outbox = Outbox(call, wire)
        self._queues: dict[Subject, deque[Message]] = {}
        self._lock = threading.Lock()
        self._noted_at = -_PRESENCE_SECONDS
        # A page that is merely open, which has a ticket, does not make its owner a remote bot.
        is_program = "ticket" not in call.query
        self._attendance = presence.Attendance(call.service, call.player, awaits_turns=is_program)

    def open(self, after: int | str) -> None:
        """Call this before the handshake is answered, and `close` whether or not it fails."""
        self._outbox.interests.open(after)
        self._note_presence()

    def close(self) -> None:
        self._outbox.interests.close()
        self._attendance.close()

    def run(self) -> None:
        """Serve the client until the socket closes."""
        opened = time.monotonic()
        self._outbox.start()
        self._wire.serve(self._receive, self._note_presence)
        with self._call.site.throttle.gate("closing sockets"):
            time.sleep(_CLOSING_PAUSE_SECONDS)
        self._outbox.stop()
        self._report(self._wire.close_code, time.monotonic() - opened, self._outbox.asked)

    def _report(self, code: int, seconds: float, messages: int) -> None:
        for observe in self._call.site.close_observers:
            observe(code)
        fields = {"code": code, "seconds": round(seconds, 1), "messages": messages}
        text = "A socket closed with %d after %.1f s and %d messages"
        log.info(text, *fields.values(), extra={"fields": fields})

    def _note_presence(self) -> None:
        if (now := time.monotonic()) - self._noted_at >= _PRESENCE_SECONDS:
            self._noted_at = now
            thread_pool.start(self._attendance.note)

    def _receive(self, data: bytes, is_text: bool) -> None:
        if following.is_stopping(self._service):
            return None  # the socket closes as soon as those in hand are answered
        self._outbox.expect_answer()
        message = read_message(data, is_text=is_text, max_depth=self._service.config.max_json_depth)
        with self._lock:
            if queue := self._queues.get(message.subject):
                return queue.append(message)
            self._queues[message.subject] = deque([message])
        return self._begin(message)

    def _begin(self, message: Message) -> None:
        done = partial(self._end, message, time.perf_counter())
        try:
            return self._submit(message, done) if message.type == "move" else done(None)
        except Exception as error:
            return done(error)

    def _submit(self, message: Message, done: moves.Done) -> None:
        player, match_id, move = self._player, message.subject.id, message.sent["move"]
        self._outbox.interests.token.check()
        claim = None
        if (key := message.sent.get("key")) is not None:
            claim = claim_of(player, key, f"/v1/matches/{match_id}/moves", move)
        moves.submit_move(self._service, Caller(player, claim), match_id, intent_of(move), done)

    def _end(self, message: Message, started: float, outcome: moves.Outcome | None) -> None:
        self._outbox.answer(partial(self._answer, message, started, outcome))
        with self._lock:
            (queue := self._queues[message.subject]).popleft()
            if queue:
                thread_pool.submit(partial(self._begin, queue[0]))
            else:
                del self._queues[message.subject]

    def _answer(self, message: Message, started: float, outcome: moves.Outcome | None) -> Answer:
        answer: Answer
        try:
            answer = self._arrange(message) if outcome is None else self._accept(message, outcome)
            status = 200
        except Exception as error:
            answer = refused(message.id, error)
            status = answer.problem.status
        for observe in self._call.site.observers:
            observe("SOCKET", message.type, status, time.perf_counter() - started)
        return answer

    def _accept(self, message: Message, outcome: moves.Outcome) -> AcceptedMessage:
        """As on the route, only a refusal or a resend counts against the rate."""
        if isinstance(outcome, Refusal) or (isinstance(outcome, Change) and outcome.repeated):
            self._call.site.throttle.spend(self._player)
        if isinstance(outcome, Exception):
            raise outcome
        return AcceptedMessage("accepted", message.id, message.subject.id, outcome.state.version)

    def _arrange(self, message: Message) -> AcceptedMessage:
        self._call.site.throttle.spend(self._player)
        if message.refusal:
            raise message.refusal
        interests = self._outbox.interests
        if message.type == "ping":
            cursor = interests.notices.cursor
            return AcceptedMessage("accepted", message.id, cursor=str(cursor.after))
        if message.type == "follow":
            interests.follow(message.subject, message.sent.get("after", 0))
        else:
            interests.unfollow(message.subject)
        return AcceptedMessage("accepted", message.id)
