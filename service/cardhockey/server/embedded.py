"""The store of a machine with no Redis: fakeredis behind a Unix socket, with a write-ahead log.

    python -m cardhockey.server.embedded SECONDS_BETWEEN_SNAPSHOTS     (in the data folder)

fakeredis's own server listens on TCP, where every user of the machine could read the cards.

It is one loop that runs commands, logs those that changed a key, and only then replies.
"""

import logging
import selectors
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import hiredis
import redis

from cardhockey import logs
from cardhockey.config import Config
from cardhockey.server import ServerError
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.embedded_data import Session
from cardhockey.server.embedded_files import Keeper
from cardhockey.store import disk

log = logging.getLogger("cardhockey.server.embedded")

_TICK_SECONDS = 0.1
_READ_BYTES = 65_536


class _Client:
    def __init__(self, connection: socket.socket, session: Session) -> None:
        connection.setblocking(False)
        self.connection = connection
        self.session = session
        self.unsent = bytearray()
        self._reader = hiredis.Reader()

    def receive(self) -> None:
        if not (received := self.connection.recv(_READ_BYTES)):
            raise ConnectionError
        self._reader.feed(received)
        self.session.commands.extend(iter(self._reader.gets, False))
        self.session.run_commands()

    def send(self) -> None:
        self.unsent += b"".join(map(_encode, self.session.replies))
        self.session.replies.clear()
        with suppress(BlockingIOError):
            del self.unsent[: self.connection.send(self.unsent)]


class _Server:
    """In each round it runs all that has come, writes that to disk, and only then sends."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._clients: list[_Client] = []
        self._selector = selectors.DefaultSelector()
        Path(disk.SOCKET).unlink(missing_ok=True)
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(disk.SOCKET)
        self._listener.listen(512)
        self._selector.register(self._listener, selectors.EVENT_READ)

    def serve_for(self, seconds: float) -> None:
        ends = time.monotonic() + seconds
        is_last = False
        while not is_last:
            for ready, events in self._selector.select(ends - time.monotonic()):
                if ready.fileobj is self._listener:
                    self._accept()
                elif events & selectors.EVENT_READ:
                    self._attempt(ready.data, ready.data.receive)
            is_last = time.monotonic() >= ends
            # After the reads, so that a worker who has died takes no job.
            if self._keeper.data.has_writes or is_last:
                self._wake_waiting()
            self._keeper.sync()
            for client in [each for each in self._clients if each.session.replies or each.unsent]:
                self._attempt(client, partial(self._send, client))

    def _accept(self) -> None:
        with suppress(OSError):  # such as too many open files
            client = _Client(self._listener.accept()[0], self._keeper.data.session())
            self._selector.register(client.connection, selectors.EVENT_READ, client)
            self._clients.append(client)

    def _wake_waiting(self) -> None:
        for client in [each for each in self._clients if each.session.commands]:
            self._attempt(client, client.session.run_commands)

    def _send(self, client: _Client) -> None:
        client.send()
        events = selectors.EVENT_READ | (selectors.EVENT_WRITE if client.unsent else 0)
        self._selector.modify(client.connection, events, client)

    def _attempt(self, client: _Client, step: Callable[[], None]) -> None:
        """Whatever goes wrong with one client ends only its connection."""
        try:
            step()
        except Exception as error:
            if not isinstance(error, OSError):  # its words may quote a command
                log.error("A client of the embedded store met %s.", type(error).__name__)
            self._clients.remove(client)
            self._selector.unregister(client.connection)
            with client.connection, suppress(OSError):  # a snapshot's writer may have it open too
                client.connection.shutdown(socket.SHUT_RDWR)
            client.session.close()


def _encode(reply: Any) -> bytes:
    match reply:
        case None:
            return b"$-1\r\n"
        case bytes():
            return b"$%d\r\n%b\r\n" % (len(reply), reply)
        case int():
            return b":%d\r\n" % reply
        case list() | tuple():
            return b"*%d\r\n%b" % (len(reply), b"".join(map(_encode, reply)))
        case redis.RedisError():  # the client library takes off a code that it knows
            code = reply.status_code or "ERR"
            return b"-%b\r\n" % " ".join([code, *str(reply).removeprefix(code).split()]).encode()
    return _encode(str(reply).encode())


def main(seconds: float) -> None:
    logs.configure(Config.from_env())
    folder = DataFolder(Path.cwd())
    try:
        keeper = Keeper(folder)
    except ServerError as error:
        sys.exit(str(error))
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: stops.append(number))

    server = _Server(keeper)
    next_snapshot = time.monotonic()  # at once, or a store that never lasts would never have one
    while not stops:
        keeper.data.refuse_writes(disk.is_full(folder.path))
        server.serve_for(_TICK_SECONDS)
        if not keeper.is_saving() and time.monotonic() >= next_snapshot:
            keeper.begin_snapshot()
            next_snapshot = time.monotonic() + seconds

    Path(disk.SOCKET).unlink(missing_ok=True)
    keeper.is_saving(wait=True)
    keeper.begin_snapshot()  # so that nothing that was erased stays in the log
    keeper.is_saving(wait=True)


if __name__ == "__main__":
    main(float(sys.argv[1]))
