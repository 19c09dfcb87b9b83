"""The process in which a `ChildRunner` runs its bot.

Messages are lines of JSON. The first says what to load. Each later one holds a seat's view and a
seed for `rng`, and is answered with a position in `legal_moves` or with a fault. When they end, it
exits as any script does. SIGINT cuts short the move in hand.
"""

import json
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import NoReturn

from cardhockey.bots.base import BotFault, legal_index
from cardhockey.engine import view_from_json
from cardhockey.engine.plain import Json
from cardhockey.runners.in_process import InProcessRunner
from cardhockey.runners.inspection import describe, own_stack, shorten
from cardhockey.runners.loading import public_cause
from cardhockey.runners.process import LIFELINE_VARIABLE
from cardhockey.runners.sources import Source


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


def main() -> None:
    lifeline = int(os.environ.pop(LIFELINE_VARIABLE))
    threading.Thread(target=_die_with_parent, args=[lifeline], daemon=True).start()
    # The bot gets other streams, so that nothing it reads or prints can be taken for a message.
    requests, replies = map(json.loads, os.fdopen(os.dup(0), "rb")), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(message: Json) -> None:
        print(json.dumps(message), file=replies, flush=True)

    order = next(requests)
    _limit_resources(order["memory_mb"])
    sys.argv = [str(source := Source(*order["source"]))]
    runner = InProcessRunner(source)
    try:
        runner.load_class()
    except BaseException as error:
        reply({"loaded": False, "detail": shorten(_describe(error)), "cause": public_cause(error)})
        return
    signal.signal(signal.SIGALRM, _call_time)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have had it ignored
    with suppress(KeyboardInterrupt):
        reply({"loaded": True})
        for request in requests:
            for instance in request["drop"]:
                runner.drop(instance)
            with _silence() if request["quiet"] else nullcontext():
                answer = _answer(runner, request, request["seconds"])
            reply({"n": request["n"], **answer})
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is stopping already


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


def _answer(runner: InProcessRunner, request: Json, limit: float) -> Json:
    try:
        return {"move": _choose_in_time(runner, request, limit)}
    except BotFault as fault:
        reason, detail = fault.reason, fault.detail
    except OutOfTime as error:
        reason, detail = "timeout", f"No move within {limit:g} s. It was here:\n{own_stack(error)}"
    except BaseException as error:
        reason, detail = "crash", _describe(error)
    return {"fault": reason, "detail": shorten(detail)}


def _choose_in_time(runner: InProcessRunner, request: Json, limit: float) -> int:
    view = view_from_json(request["view"])
    began = time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        move = runner.choose(request["instance"], view, request["seed"])
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    if 0 < limit < (took := time.monotonic() - began):
        raise BotFault("timeout", f"The move took {took:.2f} s of {limit:g} s.")
    return legal_index(move, view)


def _call_time(*_: object) -> NoReturn:
    raise OutOfTime


def _die_with_parent(lifeline: int) -> None:
    """End this process and any that it started, on systems where the kernel does not."""
    os.read(lifeline, 1)
    os.killpg(os.getpgrp(), signal.SIGKILL)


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


if __name__ == "__main__":
    main()
