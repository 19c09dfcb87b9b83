"""The process in which a bot's code runs. `process.py` starts it and is its only caller.

Messages are lines of JSON on a socket of their own, so nothing that the bot prints can be taken
for one. The first says what to load. Each later one holds a seat's view and a seed for `rng`, and
is answered with a position in `legal_moves` or with a fault.
"""

import fcntl
import json
import os
import resource
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from types import FrameType
from typing import NoReturn

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import SeededRandom
from cardhockey.engine import view_from_json
from cardhockey.engine.plain import Json
from cardhockey.runners.loading import describe, load_class, own_stack
from cardhockey.runners.sources import Source

MAX_DETAIL = 4_000


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


class Host:
    """One bot's instances, one for each seat that it holds."""

    def __init__(self, kind: type[Bot], move_seconds: float) -> None:
        self._kind = kind
        self._move_seconds = move_seconds
        self._instances: dict[int, Bot] = {}

    def answer(self, request: Json) -> Json:
        for key in request["forget"]:
            self._instances.pop(key, None)
        try:
            return {"move": self._choose(request)}
        except BotFault as fault:
            reason, detail = fault.reason, fault.detail
        except OutOfTime as error:
            reason = "timeout"
            detail = f"No move within {self._move_seconds:g} s. It was here:\n{own_stack(error)}"
        except BaseException as error:
            reason, detail = "crash", _describe(error)
        if reason != "illegal_move":
            # It stopped half way through something, so its state cannot be relied on.
            self._instances.pop(request["key"], None)
        return {"fault": reason, "detail": _shorten(detail)}

    def _choose(self, request: Json) -> int:
        key, view = request["key"], view_from_json(request["view"])
        rng = SeededRandom(request["seed"])
        began = time.monotonic()
        signal.setitimer(signal.ITIMER_REAL, self._move_seconds)
        try:
            if key not in self._instances:
                self._instances[key] = self._kind()
            move = self._instances[key].choose(view, rng)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        if 0 < self._move_seconds < (took := time.monotonic() - began):
            raise BotFault("timeout", f"The move took {took:.2f} s of {self._move_seconds:g} s.")
        return legal_index(move, view)


def main(channel_fd: int, lifeline_fd: int) -> None:
    _die_with_parent(lifeline_fd)
    channel = socket.socket(fileno=channel_fd)
    channel.set_inheritable(False)
    requests = map(json.loads, channel.makefile("rb"))

    def reply(message: Json) -> None:
        channel.sendall(json.dumps(message).encode() + b"\n")

    order = next(requests)
    _limit_resources(order["memory_mb"])
    sys.argv = [str(source := Source(*order["source"]))]
    try:
        host = Host(load_class(source), order["move_seconds"])
    except BaseException as error:
        reply({"n": 0, "fault": "crash", "detail": _shorten(_describe(error))})
        return
    signal.signal(signal.SIGALRM, _call_time)
    reply({"n": 0})
    for request in requests:
        reply({"n": request["n"], **host.answer(request)})


def _call_time(number: int, frame: FrameType | None) -> NoReturn:
    raise OutOfTime


def _die_with_parent(lifeline: int) -> None:
    """End this process, and any that it starts, when the other end of the pipe closes."""
    if sys.platform == "linux":
        # The kernel does it, so it works even while the bot is stuck in compiled code.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        os.read(lifeline, 1)
        os.killpg(os.getpgrp(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def _limit_resources(memory_mb: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if memory_mb:
        # Data, not address space: libraries reserve far more of that than they ever use.
        with suppress(ValueError, OverflowError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mb << 20, memory_mb << 20))


def _describe(error: BaseException) -> str:
    limit = resource.getrlimit(resource.RLIMIT_DATA)[0]
    out_of_memory = isinstance(error, MemoryError) and limit > 0
    return describe(error) + (f"\nThe bot may use {limit >> 20} MB." if out_of_memory else "")


def _shorten(detail: str) -> str:
    text = detail.encode(errors="replace").decode()
    half = MAX_DETAIL // 2
    return text if len(text) <= MAX_DETAIL else f"{text[:half]}\n...\n{text[-half:]}"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
