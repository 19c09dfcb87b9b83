"""One child process, as its parent sees it: start it, ask it, and kill it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

from cardhockey.engine.plain import Json
from cardhockey.runners.sources import Source

_MAX_REPLY = 65_536
# Only what a program needs in order to run, so that no password or token is passed on.
_INHERITED = re.compile(
    r"PATH|HOME|USER|LANG|TZ|TMPDIR|VIRTUAL_ENV|(DY)?LD_LIBRARY_PATH|.*_NUM_THREADS"
    r"|(BOT_|PYTHON|LC_|XDG_|NUMBA_|CUDA_).*"
)
_DEFAULTS = {
    "PYTHONHASHSEED": "0",  # a set of cards comes out in the same order in every run
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Limits(NamedTuple):
    """What a bot may use. Zero lifts the limit on a move's time, or on memory."""

    move_seconds: float = 1.0
    memory_mb: int = 1024
    load_seconds: float = 30.0


class Gone(Exception):
    """The child has ended, or no longer makes sense."""


class BotProcess:
    def __init__(self, source: Source, limits: Limits, *, show_output: bool = False) -> None:
        self.started = time.monotonic()
        self.loaded = False
        self._asked = 0
        self._unread = b""
        self._channel, far_channel = socket.socketpair()
        far_lifeline, self._lifeline = os.pipe()
        handed = (far_channel.detach(), far_lifeline)
        output = sys.__stderr__ if show_output else subprocess.DEVNULL
        inherited = {name: text for name, text in os.environ.items() if _INHERITED.fullmatch(name)}
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-Pum", "cardhockey.runners.child", *map(str, handed)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=_DEFAULTS | inherited,
                pass_fds=handed,
                start_new_session=True,
            )
        except OSError as error:
            self._close_ends()
            raise Gone(f"Its process could not be started: {error.strerror}.") from None
        finally:
            for descriptor in handed:
                os.close(descriptor)
        self._write({"source": source, **limits._asdict()})

    def send(self, request: Json) -> None:
        self._asked += 1
        self._write({"n": self._asked, **request})

    def receive(self, seconds: float | None) -> Json:
        """The answer to the last message. Raises `TimeoutError` or `Gone`."""
        deadline = time.monotonic() + (seconds or 0)
        while b"\n" not in self._unread and len(self._unread) < _MAX_REPLY:
            left = None if seconds is None else max(deadline - time.monotonic(), 1e-6)
            self._channel.settimeout(left)
            try:
                chunk = self._channel.recv(_MAX_REPLY)
            except ConnectionError:
                chunk = b""
            if not chunk:
                raise Gone(self._cause_of_death())
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line), dict) and reply.get("n") == self._asked:
                return reply
        raise Gone("Its process sent something that is not an answer.")

    def has_ended(self) -> bool:
        return self._child.poll() is not None

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._close_ends()

    def _write(self, message: Json) -> None:
        # A message is smaller than the socket's buffer and waits for its answer, so this
        # cannot block. If the child is gone, `receive` says so.
        with suppress(OSError):
            self._channel.sendall(json.dumps(message).encode() + b"\n")

    def _close_ends(self) -> None:
        self._channel.close()
        os.close(self._lifeline)

    def _cause_of_death(self) -> str:
        try:
            status = self._child.wait(0.5)
        except subprocess.TimeoutExpired:
            return "Its process stopped answering."
        if status < 0:
            return f"Its process was ended by signal {-status} ({signal.strsignal(-status)})."
        return f"Its process exited with status {status}."
