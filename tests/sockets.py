"""A WebSocket client for the rig, over a pair of sockets. It holds each message to openapi.yaml."""

import json
import socket
import threading
from collections import Counter, deque
from itertools import count

from websockets.frames import Opcode
from websockets.protocol import Protocol, Side

from tests import contract

SOCKET = "/v1/me/socket"
HANDSHAKE = {
    "Connection": "keep-alive, Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "AAECAwQFBgcICQoLDA0ODw==",
    "Sec-WebSocket-Version": "13",
}
_THOROUGH = 3  # messages of one kind that are validated
_seen = Counter()


class Closed(Exception):
    pass


class Socket:
    """`heard` has every message so far. `take` gives each once."""

    def __init__(self, user, query=""):
        self.raw, self.theirs = socket.socketpair()
        self.raw.settimeout(60)
        self.protocol = Protocol(Side.CLIENT, max_size=None)
        self.heard, self._untaken, self._ids, self.pings = [], deque(), count(1), 0
        environ = {"gunicorn.socket": self.theirs}
        response = user.send("GET", SOCKET + query, None, HANDSHAKE, environ_base=environ)
        assert response.status_code == 101, response.json
        self.server = threading.Thread(target=response.close, daemon=True)
        self.server.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.raw.close()
        self.server.join(60)
        assert not self.server.is_alive()
        self.theirs.close()

    def send(self, kind, **fields):
        """Returns the message's id."""
        message = {"type": kind, "id": next(self._ids), **fields}
        self.protocol.send_text(json.dumps(message).encode())
        self.flush()
        return message["id"]

    def flush(self):
        self.raw.sendall(b"".join(self.protocol.data_to_send()))

    def answer(self, id_):
        return self.take("accepted", "refused", id=id_)

    def ask(self, kind, expect="accepted", **fields):
        """`expect` is otherwise the code of the refusal."""
        answer = self.answer(self.send(kind, **fields))
        assert answer.get("problem", {"code": "accepted"})["code"] == expect, answer
        return answer

    def play(self, view, **options):
        return self.ask("move", **first_move(view), **options)

    def turn(self):
        return self.take("turn")["match"]

    def take(self, *kinds, **having):
        while True:
            for message in self._untaken:
                if message["type"] in kinds and having.items() <= message.items():
                    self._untaken.remove(message)
                    return message
            self.read()

    def settle(self, rig):
        """Wait for the process's subscriptions to have begun, and drop what has come so far."""
        heard, hub = threading.Event(), rig.service.hub
        hub.add(lambda *_: heard.set(), f"last:{id(self)}")
        assert heard.wait(60)
        for _ in range(2):  # news goes out after the answer that it is sent with
            self.ask("ping")
        self._untaken.clear()

    def of(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    def events(self, id_, until=0):
        """All that have come of a match or a contest, once they have reached a version."""
        while True:
            about = (message for message in self.heard if id_ in message.values())
            events = [event for message in about for event in message.get("events", ())]
            if (events[-1]["version"] if events else 0) >= until:
                return events
            self.read()

    def close_code(self):
        try:
            while True:
                self.read()
        except Closed:
            return self.protocol.close_rcvd and self.protocol.close_rcvd.code

    def read(self):
        if not (data := self.raw.recv(65_536)):
            raise Closed(self.protocol.close_rcvd)
        self.protocol.receive_data(data)
        for frame in self.protocol.events_received():
            self.pings += frame.opcode is Opcode.PING
            if frame.opcode is Opcode.TEXT:
                self.heard.append(message := json.loads(frame.data))
                self._untaken.append(message)
                _seen[kind := (message["type"], message.get("kind"), *message)] += 1
                if _seen[kind] <= _THOROUGH:
                    contract.validate({"$ref": "#/components/schemas/ServerMessage"}, message)


def first_move(view):
    return {"match_id": view["id"], "move": {**view["legal_moves"][0], "version": view["version"]}}
