"""A player who has only the socket, and so is stuck if a turn is never announced."""

import secrets
import time
from contextlib import suppress

import orjson
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from benchmarks.faults.clients import GIVE_UP_SECONDS, Acknowledged, Client, Failure

MATCHES_AT_ONCE = 2


class SocketPlayer(Client):
    def _play(self, token, _):
        self._token, self._unanswered, self._sent = token, {}, set()
        self._heard = {self._create(): [] for _ in range(MATCHES_AT_ONCE)}
        self._ledger.heard |= self._heard
        self._heard_at = time.monotonic()
        while not self._is_done():
            with suppress(OSError, WebSocketException), self._connect() as socket:
                self._resume(socket)
                while not self._is_done():
                    with suppress(TimeoutError):
                        self._take(socket, orjson.loads(socket.recv(5)))
            self._ledger.resends["a closed socket"] += not self._is_done()
            time.sleep(0.1)

    def _create(self):
        terms = {
            "ruleset": self._chance.choice(("classic", "pub")),
            "seats": ["me", "bot:counter", "me", "bot:random"],
        }
        match = self.send("POST", "/v1/matches", self._token, terms, keyed=True)["id"]
        self._ledger.matches[match] = {0, 2}
        self.expect(self._token, "match_started", match)
        self.expect(self._token, "match_ended", match)
        return match

    def _is_done(self):
        if time.monotonic() - self._heard_at > GIVE_UP_SECONDS:
            raise Failure(None, "socket", list(self._heard), "nothing more is heard")
        ended = (
            events and events[-1]["type"] == "match_finished" for events in self._heard.values()
        )
        return all(ended) and not self._unanswered

    def _connect(self):
        url = secrets.choice(self._urls).replace("http", "ws", 1)
        try:
            return connect(
                f"{url}/v1/me/socket?after={self._ledger.feeds[self._token].cursor}",
                additional_headers={"Authorization": f"Bearer {self._token}"},
                proxy=None,
                close_timeout=1,
            )
        except InvalidStatus as refusal:
            if refusal.response.status_code != 503:
                raise Failure(
                    refusal.response.status_code, "socket", refusal.response.body
                ) from None
            raise

    def _resume(self, socket):
        self._following = set()
        for match in self._heard:
            self._follow(socket, match)
        for message in self._unanswered.values():
            _send(socket, message)

    def _follow(self, socket, match):
        after = len(self._heard[match])
        _send(socket, {"type": "follow", "id": match, "match_id": match, "after": after})

    def _take(self, socket, message):
        match message:
            case {"type": "notice"}:
                self._ledger.feeds[self._token].hear(message)
            case {"type": "accepted", "id": match} if match in self._heard:
                self._following.add(match)
            case {"type": "events", "match_id": match} if match in self._following:
                self._heard[match] += message["events"]  # the checker looks for gaps and repeats
                self._heard_at = time.monotonic()
            case {"type": "turn", "match": view} if view["id"] in self._heard:
                self._answer(socket, view)
            case {"type": "accepted"}:
                self._note(self._unanswered.pop(message["id"]), message["version"])
            case {"type": "refused"}:
                self._refused(socket, message)

    def _answer(self, socket, view):
        # After a reconnection, a turn is announced again although its move is on the way.
        if (name := f"{view['id']} {view['version']}") not in self._sent:
            self._sent.add(name)
            move = self._chance.choice(view["legal_moves"]) | {"version": view["version"]}
            message = {"type": "move", "id": name, "match_id": view["id"], "move": move}
            _send(socket, self._unanswered.setdefault(name, message))

    def _note(self, sent, version):
        move, events = sent["move"], [{"version": version}]
        if move["type"] == "play":
            events.insert(0, {"version": move["version"] + 1, "card": move["card"]})
        self._ledger.moves.append(Acknowledged(sent["match_id"], events))

    def _refused(self, socket, message):
        name, status = message["id"], message["problem"]["status"]
        if status == 503:
            self._ledger.resends["503"] += 1
            time.sleep(0.1)
            if name in self._heard:
                self._follow(socket, name)
            else:
                _send(socket, self._unanswered[name])
        elif status != 409 or self._unanswered.pop(name)["move"]["type"] != "clean_ice":
            raise Failure(status, "socket", name, message["problem"])


def _send(socket, message):
    socket.send(orjson.dumps(message), text=True)
