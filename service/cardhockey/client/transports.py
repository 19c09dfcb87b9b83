"""The two ways in which a `Socket` reaches the server: a WebSocket, or else HTTP requests.

httpx opens the WebSocket, so it has the same address, certificates and proxy as every request.
From the handshake on, the protocol is that of the `websockets` library.
"""

import itertools
import json
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any, Self, TypeAlias

import httpcore
import httpx
from websockets import CloseCode, Frame, Headers, InvalidState, Opcode, Response
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from cardhockey.accounts.replies import Notice
from cardhockey.client.connection import HEARTBEAT_SECONDS, LONG_POLL_SECONDS, Connection, path_to
from cardhockey.client.errors import ApiError, ClientError, Unreachable, refusal_of
from cardhockey.client.feed import Feed
from cardhockey.client.inbox import Connected, Inbox, Subject, Turn
from cardhockey.client.reading import read, understanding
from cardhockey.engine.plain import Json
from cardhockey.matches.replies import MatchView

_READ_BYTES = 65_536


class WebSocket:
    """It carries JSON messages. One thread reads it, and any may send."""

    def __init__(
        self, connection: Connection, protocol: ClientProtocol, stream: httpcore.NetworkStream
    ) -> None:
        self._url = connection.url
        self._seconds = connection.timeout + HEARTBEAT_SECONDS
        self._protocol = protocol
        self._stream = stream
        self._lock = threading.Lock()

    @classmethod
    @contextmanager
    def open(cls, connection: Connection, path: str, params: Mapping[str, Any]) -> Iterator[Self]:
        protocol = ClientProtocol(parse_uri("ws" + connection.url[4:] + path), max_size=None)
        request = protocol.connect()
        protocol.send_request(request)
        protocol.data_to_send()  # httpx sends it instead
        headers = {name: value for name, value in request.headers.raw_items() if name != "Host"}
        with connection.open("GET", path, params=params, headers=headers) as reply:
            stream = reply.extensions.get("network_stream")
            if stream is None or not _completes(protocol, reply):
                raise ClientError(f"{connection.url} did not open a WebSocket.")
            yield cls(connection, protocol, stream)

    def send(self, message: Json) -> None:
        with self._exchange():
            self._protocol.send_text(json.dumps(message).encode())

    def close(self) -> None:
        """Ask the server to close it, which ends `messages`."""
        with suppress(Unreachable), self._exchange():
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)

    def messages(self) -> Iterator[Json]:
        """Each message, until the connection ends or goes silent, which raises `Unreachable`."""
        parts: list[bytes] = []
        while True:
            for frame in self._receive():
                if frame.opcode in (Opcode.TEXT, Opcode.CONT):
                    parts.append(bytes(frame.data))
                    if frame.fin:
                        with understanding():
                            message = json.loads(b"".join(parts))
                        yield message
                        parts = []
            if self._protocol.close_rcvd or self._protocol.parser_exc:
                raise self._lost(self._protocol.close_rcvd or self._protocol.parser_exc)

    def _receive(self) -> list[Frame]:
        with self._minding_loss():
            data = self._stream.read(_READ_BYTES, self._seconds)
        if not data:
            raise self._lost("the connection was cut")
        with self._exchange():  # which answers any ping
            self._protocol.receive_data(data)
            return [each for each in self._protocol.events_received() if isinstance(each, Frame)]

    @contextmanager
    def _exchange(self) -> Iterator[None]:
        """Use the protocol alone, and then send what it has to say."""
        with self._lock, self._minding_loss():
            yield
            self._stream.write(b"".join(self._protocol.data_to_send()), self._seconds)

    @contextmanager
    def _minding_loss(self) -> Iterator[None]:
        try:
            yield
        except (httpcore.NetworkError, httpcore.TimeoutException, InvalidState) as error:
            raise self._lost(error) from error

    def _lost(self, why: object) -> Unreachable:
        return Unreachable(f"The socket to {self._url} closed: {str(why).rstrip('.')}.")


def _completes(protocol: ClientProtocol, reply: httpx.Response) -> bool:
    """Give the protocol the reply to its handshake, and say whether it was the right one."""
    if reply.status_code != httpx.codes.SWITCHING_PROTOCOLS:
        return False
    headers = Headers(reply.headers.multi_items())
    protocol.receive_data(Response(reply.status_code, reply.reason_phrase, headers).serialize())
    return protocol.handshake_exc is None


# A turn stays listed until it is taken, so the list cannot be waited on. It is read this often.
_BUSY_SECONDS = 0.25


class WebSocketLink:
    def __init__(self, websocket: WebSocket, inbox: Inbox, timeout: float) -> None:
        self.has_worked = False
        self.websocket = websocket
        self._inbox = inbox
        self._timeout = timeout
        self._ids = itertools.count()
        self._asked: dict[int, Future[Json]] = {}

    def run(self) -> None:
        """Fill the inbox until the connection ends, and raise the reason."""
        try:
            self._send({"type": "ping"})  # a proxy may pass the handshake, and nothing after it
            for subject, after in self._inbox.followed.copy().items():
                self._send({"type": "follow", subject.field: subject.id, "after": after})
            for message in self.websocket.messages():
                if not self.has_worked:
                    self.has_worked = True
                    self._inbox.put(Connected(polling=False))
                with understanding():
                    self._receive(message)
        finally:
            self.websocket.close()
            while self._asked:
                self._asked.popitem()[1].set_exception(Unreachable("The socket closed."))

    def move(self, match_id: str, move: Json) -> int:
        """Returns the match's version after the move."""
        accepted = self._ask({"type": "move", "match_id": match_id, "move": move})
        with understanding():
            return int(accepted["version"])

    def follow(self, subject: Subject, after: int) -> None:
        self._ask({"type": "follow", subject.field: subject.id, "after": after})

    def unfollow(self, subject: Subject) -> None:
        self._ask({"type": "unfollow", subject.field: subject.id})

    def _send(self, message: Json, answer: Future[Json] | None = None) -> None:
        number = next(self._ids)
        if answer:
            self._asked[number] = answer
        self.websocket.send({**message, "id": number})

    def _ask(self, message: Json) -> Json:
        answer: Future[Json] = Future()
        self._send(message, answer)
        try:
            return answer.result(self._timeout)
        except TimeoutError:
            raise Unreachable(f"No answer on the socket in {self._timeout:g} s.") from None

    def _receive(self, message: Json) -> None:
        match message["type"]:
            case "turn":
                self._inbox.put(Turn(read(MatchView, message["match"])))
            case "notice":
                self._inbox.put(read(Notice, message))
            case "events" | "tournament_events" | "ladder_events" as type_:
                kind = type_.rpartition("_")[0] or "match"
                self._inbox.put_events(Subject(kind, message[f"{kind}_id"]), message["events"])
            case "accepted":
                if answer := self._asked.pop(message["id"], None):
                    answer.set_result(message)
            case "refused":
                self._refused(message)

    def _refused(self, message: Json) -> None:
        problem = message["problem"]
        error = refusal_of(problem["status"], problem, message.get("retry_after"))
        if answer := self._asked.pop(message["id"], None):
            answer.set_exception(error)
        elif error.status != HTTPStatus.NOT_FOUND:  # something that was followed has been removed
            raise error


class PollingLink:
    """Long polls for the turns and for the feed, and a stream for each thing that is followed."""

    def __init__(self, connection: Connection, inbox: Inbox) -> None:
        self._connection = connection
        self._inbox = inbox
        self._untaken: set[str] = set()
        self._moved = threading.Condition()

    def run(self) -> None:
        """Fill the inbox until it is closed."""
        self._inbox.put(Connected(polling=True))
        self._in_background(self._pass_notices, self._inbox.cursor)
        for subject, after in self._inbox.followed.copy().items():
            self._in_background(self._pass_events, subject, after)
        path = path_to("me", "turns")
        listed: dict[str, int] = {}
        while not self._inbox.closed.is_set():
            turns = list(self._connection.pages(MatchView, path, wait=LONG_POLL_SECONDS))
            with self._moved:
                self._untaken = {match.id for match in turns}
                for match in turns:
                    if listed.get(match.id) != match.version:
                        self._inbox.put(Turn(match))
                listed = {match.id: match.version for match in turns}
                self._moved.wait_for(lambda: not self._untaken, _BUSY_SECONDS)

    def move(self, match_id: str, move: Json) -> int:
        path = path_to("matches", match_id, "moves")
        reply = self._connection.call("POST", path, json=move, keyed=False)
        with self._moved:
            self._untaken.discard(match_id)
            self._moved.notify()
        with understanding():
            return int(reply["match"]["version"])

    def follow(self, subject: Subject, after: int) -> None:
        # A refusal is for the caller, and not for the thread.
        self._connection.call("GET", _events_of(subject), params={"after": after})
        self._in_background(self._pass_events, subject, after)

    def unfollow(self, subject: Subject) -> None:
        """Its stream ends at the next event."""

    def _pass_notices(self, after: str) -> None:
        feed = Feed(self._connection)
        while not self._inbox.closed.is_set():
            for notice in feed.read(after, wait=LONG_POLL_SECONDS):
                self._inbox.put(notice)
                after = notice.cursor

    def _pass_events(self, subject: Subject, after: int) -> None:
        try:
            for event in self._connection.follow(_events_of(subject), after):
                if self._inbox.closed.is_set() or subject not in self._inbox.followed:
                    return
                self._inbox.put_events(subject, [event])
        except ApiError as error:
            if error.status != HTTPStatus.NOT_FOUND:  # it has been removed
                raise

    def _in_background(self, work: Callable[..., None], *arguments: object) -> None:
        def run() -> None:
            try:
                work(*arguments)
            except Exception as error:
                self._inbox.close(error)

        threading.Thread(target=run, name="cardhockey-poll", daemon=True).start()


Link: TypeAlias = WebSocketLink | PollingLink


def _events_of(subject: Subject) -> str:
    collection = "matches" if subject.kind == "match" else f"{subject.kind}s"
    return path_to(collection, subject.id, "events")
