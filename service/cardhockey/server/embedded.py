"""The store of a machine with no Redis: fakeredis behind a Unix socket, saved to a snapshot.

    python -m cardhockey.server.embedded SOCKET SNAPSHOT SECONDS_BETWEEN_SAVES

fakeredis's own server listens on TCP, where every user of the machine could read the cards.
"""

import logging
import os
import select
import signal
import socket
import socketserver
import sys
import threading
import time
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import fakeredis
import hiredis
import redis

from cardhockey import logs
from cardhockey.config import Config
from cardhockey.store import disk, snapshots

log = logging.getLogger("cardhockey.server.embedded")

_PLAIN: dict[str, Any] = {"protocol": 2, "driver_info": None}
_STOPS = {signal.SIGTERM, signal.SIGINT}
_TICK_SECONDS = 0.1
_RETRY_SECONDS = 2.0  # after a save that failed
_SPARE_BYTES = 250_000  # for what is written between two saves


class _Server(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True
    request_queue_size = 512
    refusing = False  # while nothing more could be saved

    def __init__(self, path: Path, data: fakeredis.FakeServer) -> None:
        path.unlink(missing_ok=True)
        super().__init__(str(path), _Session)
        self.data = data


class _Session(socketserver.BaseRequestHandler):
    """One thread runs a client's commands, which may block, and another sends what results."""

    server: _Server
    request: socket.socket
    _client: Any

    def handle(self) -> None:
        if self.server.refusing:
            self._refuse()
        else:
            self._serve()

    def _refuse(self) -> None:
        """fakeredis cannot refuse writes alone, so reads are refused too."""
        reader = hiredis.Reader()
        with suppress(OSError):
            while (commands := self.request.recv(16_384)) and self.server.refusing:
                reader.feed(commands)
                while reader.gets() is not False:
                    self.request.sendall(b"-MISCONF The embedded store cannot be saved.\r\n")

    def _serve(self) -> None:
        self._client = fakeredis.FakeRedisConnection(server=self.server.data, **_PLAIN)
        self._client.connect()
        self._client.send_command("CLIENT", "ID")
        self._id = self._client.read_response()
        self._open = True
        sender = threading.Thread(target=self._send_replies, daemon=True)
        sender.start()
        try:
            with suppress(OSError):
                while (commands := self.request.recv(16_384)) and not self.server.refusing:
                    self._client.get_socket().sendall(commands)
        finally:
            self._open = False
            sender.join()
            self._client.disconnect()

    def _send_replies(self) -> None:
        with suppress(OSError):
            while self._open:
                if self._client.can_read(0.2):
                    self.request.sendall(b"".join(iter(self._next_reply, b"")))
                elif self._has_hung_up():  # or its blocking read would swallow the next job
                    _client_of(self.server.data).client_unblock(self._id)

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


def _client_of(data: fakeredis.FakeServer) -> redis.Redis:
    return fakeredis.FakeRedis(server=data, **_PLAIN)


def _save(data: fakeredis.FakeServer, snapshot: Path) -> bool:
    """Room for a save is kept in a spare file, which is given up if the disk has no other."""
    db = _client_of(data)
    keys: Any = db.keys()
    try:
        try:
            snapshots.write(snapshot, snapshots.dump(db, keys))
        except OSError:
            _spare_of(snapshot).unlink(missing_ok=True)
            snapshots.write(snapshot, snapshots.dump(db, keys))
    except OSError as error:
        log.error("Cannot save the embedded store to %s: %s.", snapshot.absolute(), error.strerror)
        return False
    finally:
        _keep_room(snapshot)
    return True


def _keep_room(snapshot: Path) -> None:
    wanted = _SPARE_BYTES + 2 * (snapshot.stat().st_size if snapshot.exists() else 0)
    with suppress(OSError), _spare_of(snapshot).open("ab", buffering=0) as spare:
        spare.write(os.urandom(max(wanted - spare.tell(), 0)))  # zeros might be compressed away


def _spare_of(snapshot: Path) -> Path:
    return snapshot.with_name(f"{snapshot.name}.spare")


def _save_in_a_copy(data: fakeredis.FakeServer, snapshot: Path, *, last: bool = False) -> bool:
    """A forked copy sees the data of one instant, and play goes on while it writes.

    After the `last` save no command runs, so nothing is acknowledged that it lacks.
    """
    data.lock.acquire()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        copy = os.fork()
    if copy == 0 or not last:
        data.lock.release()
    if copy == 0:
        saved = False
        try:
            os.nice(0 if last else 10)
            saved = _save(data, snapshot)
        except Exception:
            log.exception("Cannot save the embedded store.")
        finally:
            os._exit(not saved)
    return os.waitpid(copy, 0)[1] == 0


def _keep_saving(server: _Server, snapshot: Path, seconds: float) -> None:
    """Until a signal says to stop. When the disk fills, it saves at once and takes no more."""
    next_save, saved = time.monotonic() + seconds, True
    while signal.sigwait({*_STOPS, signal.SIGALRM}) not in _STOPS:
        full, was_refusing = disk.is_full(snapshot.parent), server.refusing
        server.refusing = full or not saved
        if time.monotonic() >= next_save or (full and not was_refusing):
            saved = _save_in_a_copy(server.data, snapshot)
            next_save = time.monotonic() + (seconds if saved else min(seconds, _RETRY_SECONDS))


def main(address: Path, snapshot: Path, seconds: float) -> None:
    logs.configure(Config.from_env())
    data = fakeredis.FakeServer(version=(7,))
    snapshots.discard_unfinished(snapshot)
    if snapshot.exists():
        snapshots.load(_client_of(data), snapshots.read(snapshot))
    _keep_room(snapshot)

    signal.pthread_sigmask(signal.SIG_BLOCK, {*_STOPS, signal.SIGALRM})
    server = _Server(address, data)
    server.refusing = disk.is_full(snapshot.parent)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    _keep_saving(server, snapshot, seconds)

    address.unlink(missing_ok=True)
    saved = _save_in_a_copy(data, snapshot, last=True)
    _spare_of(snapshot).unlink(missing_ok=True)
    os._exit(not saved)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
