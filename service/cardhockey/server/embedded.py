"""The store of a machine with no Redis: fakeredis behind a Unix socket, with a write-ahead log.

    python -m cardhockey.server.embedded SECONDS_BETWEEN_SNAPSHOTS     (in the data folder)

fakeredis's own server listens on TCP, where every user of the machine could read the cards.
"""

import os
import select
import signal
import socket
import socketserver
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import redis

from cardhockey import logs
from cardhockey.config import Config
from cardhockey.server import ServerError
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.embedded_files import Keeper
from cardhockey.store import disk

_STOPS = {signal.SIGTERM, signal.SIGINT}
_TICK_SECONDS = 0.1


class _Server(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True
    request_queue_size = 512

    def __init__(self, keeper: Keeper) -> None:
        Path(disk.SOCKET).unlink(missing_ok=True)
        super().__init__(disk.SOCKET, _Session)
        self.keeper = keeper


class _Session(socketserver.BaseRequestHandler):
    """One thread runs a client's commands, which may block, and another sends what results."""

    server: _Server
    request: socket.socket
    _client: Any

    def handle(self) -> None:
        self._client = self.server.keeper.data.connection()
        self._client.connect()
        self._client.send_command("CLIENT", "ID")
        self._id = self._client.read_response()
        self._open = True
        sender = threading.Thread(target=self._send_replies, daemon=True)
        sender.start()
        try:
            with suppress(OSError):
                while commands := self.request.recv(16_384):
                    self._client.get_socket().sendall(commands)
        finally:
            self._open = False
            sender.join()
            self._client.disconnect()

    def _send_replies(self) -> None:
        with suppress(OSError):
            while self._open:
                if self._client.can_read(0.2):
                    replies = b"".join(iter(self._next_reply, b""))
                    self.server.keeper.sync()  # a read or a notice can tell of a write too
                    self.request.sendall(replies)
                elif self._has_hung_up():  # or its blocking read would swallow the next job
                    self.server.keeper.data.client().client_unblock(self._id)

    def _next_reply(self) -> bytes:
        try:
            return _encode(self._client.read_response()) if self._client.can_read() else b""
        except redis.RedisError as error:
            return _encode(error)

    def _has_hung_up(self) -> bool:
        poller = select.poll()
        poller.register(self.request, select.POLLHUP)
        return bool(poller.poll(0))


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


def _look_after(keeper: Keeper, folder: DataFolder, seconds: float) -> None:
    """Until a signal says to stop. The first snapshot is at once, for a store that never lasts."""
    next_snapshot = time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    while signal.sigwait({*_STOPS, signal.SIGALRM}) not in _STOPS:
        keeper.data.refuse_writes(disk.is_full(folder.path))
        if keeper.is_saving():
            next_snapshot = time.monotonic() + seconds
        elif time.monotonic() >= next_snapshot:
            keeper.begin_snapshot()
            next_snapshot = time.monotonic() + seconds


def main(seconds: float) -> None:
    logs.configure(Config.from_env())
    folder = DataFolder(Path.cwd())
    try:
        keeper = Keeper(folder)
    except ServerError as error:
        sys.exit(str(error))
    keeper.data.refuse_writes(disk.is_full(folder.path))

    signal.pthread_sigmask(signal.SIG_BLOCK, {*_STOPS, signal.SIGALRM})
    threading.Thread(target=_Server(keeper).serve_forever, daemon=True).start()
    _look_after(keeper, folder, seconds)

    Path(disk.SOCKET).unlink(missing_ok=True)
    keeper.is_saving(wait=True)
    keeper.begin_snapshot()  # so that nothing that was erased stays in the log
    keeper.is_saving(wait=True)
    os._exit(0)


if __name__ == "__main__":
    main(float(sys.argv[1]))
