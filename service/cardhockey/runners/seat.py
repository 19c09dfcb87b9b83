"""One instance of a Python bot, in the process that it has to itself. See `child_main`."""

import json
import os
import resource
import signal
import time
from bdb import BdbQuit
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import IO, NoReturn

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import SeededRandom
from cardhockey.engine import view_from_json
from cardhockey.engine.plain import Json
from cardhockey.runners.inspection import describe, own_stack, shorten
from cardhockey.runners.loading import note_name_clash
from cardhockey.runners.process import send_to_parent
from cardhockey.runners.sources import Source


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


def serve(kind: type[Bot], source: Source, requests: IO[bytes], replies: IO[bytes]) -> None:
    signal.signal(signal.SIGALRM, _call_time)
    bot = cache(kind)  # made in its first move's time
    with suppress(KeyboardInterrupt):
        for request in map(json.loads, requests):
            with _silence() if request["quiet"] else nullcontext():
                answer = _answer(bot, source, request)
            send_to_parent(replies, {"n": request["n"], **answer})
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is stopping already


def describe_crash(error: BaseException) -> str:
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
        reason, detail = "crash", describe_crash(error)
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
