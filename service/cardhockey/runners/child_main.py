"""The processes in which a `ChildRunner` runs its bot.

The first, the loader, loads the bot and never asks it for a move. Each instance gets a process of
its own, a seat, so that no two share a variable. A seat is a copy of the loader if it can be, and
otherwise loads the bot for itself.

Messages are lines of JSON. The first says what to load. Each later one holds a view and a seed for
`rng`, and is answered with a position in `legal_moves` or with a fault. When they end, the process
exits. SIGINT cuts short the move in hand.
"""

import gc
import io
import json
import os
import random
import resource
import signal
import sys
import threading
import time
from bdb import BdbQuit
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, partial
from itertools import takewhile
from pathlib import Path
from select import select
from typing import IO, NoReturn

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import SeededRandom
from cardhockey.engine import view_from_json
from cardhockey.engine.plain import Json
from cardhockey.engine.seats import SEATS
from cardhockey.runners.child import COMMAND
from cardhockey.runners.inspection import describe, own_stack, shorten
from cardhockey.runners.loading import load_class, note_name_clash, public_cause
from cardhockey.runners.process import (
    LIFELINE_VARIABLE,
    NOT_AN_ANSWER,
    Pool,
    Process,
    ProcessError,
    ProcessKilled,
    holdings,
    limit_memory,
    peak_mb,
    send_to_parent,
)
from cardhockey.runners.sources import Source

MOST_SEATS = 256  # at once. A copy takes a few MB
_LOADED_SEATS_MB = 2048  # for all the seats that load the bot for themselves
_TIDY_SECONDS = 1.0
_OPEN_FILES = 8 * MOST_SEATS


def main() -> None:
    lifeline = int(os.environ.pop(LIFELINE_VARIABLE))
    if sys.platform != "linux":
        threading.Thread(target=_die_with_parent, args=[lifeline], daemon=True).start()
    # The bot gets other streams, so that nothing it reads or prints can be taken for a message.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    if not (order := json.loads(requests.readline() or "{}")):
        return
    os.dup2(order["terminal"] or os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _open_input()
    limit_memory(order["memory_mb"])
    files, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, _OPEN_FILES), most_files))
    sys.argv = [str(source := Source(*order["source"]))]
    folder, held, draws = Path.cwd(), holdings(), random.getstate()
    try:
        kind = load_class(source)
    except BaseException as error:
        detail, cause = shorten(_describe_crash(error)), public_cause(error)
        send_to_parent(replies, {"loaded": False, "detail": detail, "cause": cause})
        return
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have had it ignored
    if order.get("is_seat"):
        send_to_parent(replies, {"loaded": True})
        _serve(kind, source, requests, replies)
        return
    if held and holdings() == held:
        # A copy's `random` is seeded afresh, which would undo a seed that the bot has set.
        seeded = None if random.getstate() == draws else random.getstate()
        task = partial(_be_a_copy, kind, source, seeded)
        start, room = partial(Process, task), MOST_SEATS
    else:
        start = partial(_load_again, order, folder)
        room = min(max(int(_LOADED_SEATS_MB / peak_mb()), len(SEATS)), MOST_SEATS)
    seats = _Seats(start, room, order["idle_seconds"])
    with suppress(KeyboardInterrupt):
        send_to_parent(replies, {"loaded": True})
        while True:
            seats.end_idle()
            # Each request is answered before the next comes, so none waits in the buffer.
            if select([requests], [], [], _TIDY_SECONDS)[0]:
                if not (line := requests.readline()):
                    break
                send_to_parent(replies, seats.answer(json.loads(line)))
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is stopping already
    seats.pool.close()


class _Seats:
    """A process for each instance. One that is ended here catches up if it is needed again."""

    def __init__(self, start: Callable[[], Process], room: int, idle_seconds: float) -> None:
        self._start = start
        self._room = room
        self._idle_seconds = idle_seconds
        self.pool = Pool()
        self._used_at: dict[int, float] = {}  # the longest unused comes first
        self._asked = 0

    def answer(self, request: Json) -> Json:
        for dropped in request["drop"]:
            self._end(dropped)
        number, limit = request["instance"], request["seconds"]
        if not (request["is_new"] or number in self.pool.alive):
            return {"lost": "killed", "detail": "Its process had been ended to make room."}
        self._used_at.pop(number, None)
        if len(self._used_at) >= self._room:
            self._end(next(iter(self._used_at)))
        try:
            if request["is_new"]:
                self.pool.alive[number] = self._start()
            answer = self._ask(self.pool.alive[number], request)
        except TimeoutError:
            lost, detail = "timeout", f"No move within {limit:g} s, so it was killed."
        except ProcessError as error:
            lost, detail = "killed" if isinstance(error, ProcessKilled) else "crash", str(error)
        else:
            self._used_at[number] = time.monotonic()
            return answer
        self.pool.kill(number)
        return {"lost": lost, "detail": detail}

    def end_idle(self) -> None:
        since = time.monotonic() - self._idle_seconds
        for number in list(takewhile(lambda each: self._used_at[each] < since, self._used_at)):
            self._end(number)
        self.pool.reap()

    def _end(self, number: int) -> None:
        self._used_at.pop(number, None)
        self.pool.end(number)

    def _ask(self, process: Process, request: Json) -> Json:
        self._asked += 1
        limit = request["seconds"]
        deadline = time.monotonic() + limit + request["grace"] if limit else None
        try:
            process.send({"n": self._asked, **request}, deadline)
            answer = process.receive(deadline)
        except KeyboardInterrupt:
            process.interrupt()
            raise
        if answer.get("n") != self._asked:  # a bot that forks answers twice
            raise ProcessError(NOT_AN_ANSWER)
        return answer


def _be_a_copy(
    kind: type[Bot],
    source: Source,
    seeded: tuple[object, ...] | None,
    requests: IO[bytes],
    replies: IO[bytes],
) -> None:
    gc.freeze()  # a collection then touches none of the pages that copies share
    _open_input()
    if seeded:
        random.setstate(seeded)
    _serve(kind, source, requests, replies)
    for each in gc.get_objects():  # a copy ends without the tidying up that a script gets
        if issubclass(type(each), io.IOBase):
            with suppress(Exception):
                each.flush()


def _load_again(order: Json, folder: Path) -> Process:
    terminal = [order["terminal"]] if order["terminal"] else []
    process = Process(COMMAND, stderr=sys.__stderr__, cwd=folder, pass_fds=terminal)
    try:
        process.send(order | {"is_seat": True})
        if not (reply := process.receive(process.started + order["load_seconds"])).get("loaded"):
            raise ProcessError(f"It did not load again.\n{reply.get('detail')}")
    except BaseException:
        process.kill()
        raise
    return process


class _Keyboard(io.FileIO):
    """It never reads ahead, since the next line may be meant for another seat's debugger."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size and min(size, 1))


def _open_input() -> None:
    sys.stdin = io.TextIOWrapper(_Keyboard(0, closefd=False))


def _die_with_parent(lifeline: int) -> None:
    """End this process and any that it started, on systems where the kernel does not."""
    os.read(lifeline, 1)
    os.killpg(os.getpgrp(), signal.SIGKILL)


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


def _serve(kind: type[Bot], source: Source, requests: IO[bytes], replies: IO[bytes]) -> None:
    signal.signal(signal.SIGALRM, _call_time)
    bot = cache(kind)  # made in its first move's time
    with suppress(KeyboardInterrupt):
        for request in map(json.loads, requests):
            with _silence() if request["quiet"] else nullcontext():
                answer = _answer(bot, source, request)
            send_to_parent(replies, {"n": request["n"], **answer})
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is stopping already


def _describe_crash(error: BaseException) -> str:
    limit = resource.getrlimit(resource.RLIMIT_DATA)[0]
    out_of_memory = isinstance(error, MemoryError) and limit > 0
    return describe(error) + (f"\nThe bot may use {limit >> 20} MB." if out_of_memory else "")


@contextmanager
def _silence() -> Iterator[None]:
    shown, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(shown, 1)
        os.dup2(shown, 2)
        os.close(shown)
        os.close(nowhere)


def _answer(bot: Callable[[], Bot], source: Source, request: Json) -> Json:
    limit = request["seconds"]
    try:
        return {"move": _choose_in_time(bot, request, limit)}
    except BotFault as fault:
        reason, detail = fault.reason, fault.detail
    except OutOfTime as error:
        reason, detail = "timeout", f"No move within {limit:g} s. It was here:\n{own_stack(error)}"
    except BdbQuit:
        return {"quit": True, "fault": "crash", "detail": "It stopped at a breakpoint."}
    except BaseException as error:
        if source.path:
            note_name_clash(Path(source.path), error)
        reason, detail = "crash", _describe_crash(error)
    return {"fault": reason, "detail": shorten(detail)}


def _choose_in_time(bot: Callable[[], Bot], request: Json, limit: float) -> int:
    view = view_from_json(json.loads(request["view"]))
    began = time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        move = bot().choose(view, SeededRandom(request["seed"]))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    if 0 < limit < (took := time.monotonic() - began):
        raise BotFault("timeout", f"The move took {took:.2f} s of {limit:g} s.")
    return legal_index(move, view)


def _call_time(*_: object) -> NoReturn:
    raise OutOfTime


if __name__ == "__main__":
    main()
