"""An ordinary program that speaks the line protocol, with a process for each instance."""

import os
import shutil
import sys
import threading
import time
from pathlib import Path

from cardhockey.bots.base import BotFault
from cardhockey.engine import Create, Move, View, advance, view
from cardhockey.runners.base import Answer, Limits, LoadFailure, ProcessLost, Runner
from cardhockey.runners.child import REPLAY_TIME_FACTOR
from cardhockey.runners.process import Pool, Process, ProcessError
from cardhockey.runners.sandbox.protocol import read_answer, turn_line
from cardhockey.runners.sources import Source

START_SECONDS = 5.0  # added to a first move, because a program does not say when it is ready

_FLUSH_SECONDS = 0.25
_CHATTER_SECONDS = 0.02
_TRIAL = -1  # the instance that `load` asks


class ProgramRunner(Runner):
    """This is no sandbox: the program runs as the user, with a limit on its time alone."""

    def __init__(self, source: Source, limits: Limits) -> None:
        self._source = source
        self._limits = limits
        self._lock = threading.Lock()
        self._pool = Pool()

    def load(self) -> None:
        """Try it on one turn, so that a program that never answers is not waited for again."""
        opening = advance(None, Create(seed="trial")).match
        assert opening.turn is not None
        result = self.ask(_TRIAL, view(opening, [opening.turn]), 0).result
        self.drop(_TRIAL)
        if isinstance(result, ProcessLost):
            raise LoadFailure(f"{self._source.name} did not answer a turn. {result}", str(result))

    def ask(self, instance: int, view: View, seed: int, *, again: bool = False) -> Answer:
        limit = self._limits.move_seconds * (REPLAY_TIME_FACTOR if again else 1)
        try:
            if (process := self._pool.alive.get(instance)) is None:
                process = self._pool.alive[instance] = self._start()
                limit = limit and limit + START_SECONDS
            return Answer(_move(process, view, seed, limit))
        except ProcessError as error:
            fault = ProcessLost("crash", str(error))
        except ProcessLost as error:
            fault = error
        except BotFault as error:
            return Answer(error)
        self._pool.kill(instance)
        return Answer(fault)

    def has(self, instance: int) -> bool:
        return instance in self._pool.alive  # one that has exited pays for it with its next move

    def drop(self, instance: int) -> None:
        with self._lock:
            self._pool.reap()
            self._pool.end(instance)

    def close(self) -> None:
        with self._lock:
            self._pool.close()

    def _start(self) -> Process:
        program, *arguments = self._source.command
        if (found := shutil.which(program)) is None:
            if os.sep in program and Path(program).is_file():
                raise ProcessError(f"{program} is not executable. If it is a program, chmod +x it.")
            raise ProcessError(f"The program {program} was not found.")
        folder = Path(self._source.path).parent if self._source.path else None
        try:
            return Process([found, *arguments], stderr=sys.__stderr__, cwd=folder)
        except ProcessError as error:
            hint = "A script needs a #! line that names an installed program, with a Unix line end."
            raise ProcessError(f"{error} {hint}") from None


def _move(process: Process, view: View, seed: int, limit: float) -> Move:
    stray = process.receive_rest(time.monotonic()).decode(errors="replace").strip()
    deadline = time.monotonic() + limit if limit else None
    try:
        process.send_line(turn_line(view, seed), deadline)
        line = process.receive_line(deadline).decode(errors="replace")
    except TimeoutError:
        why = _why_silent(process)
        raise ProcessLost("timeout", f"No move within {limit:g} s. {why}") from None
    try:
        move = read_answer(line, view)
    except BotFault:
        # Its real answer may follow, and must not be taken for the next turn's.
        process.receive_rest(time.monotonic() + _CHATTER_SECONDS)
        raise
    if stray:
        raise BotFault(
            "illegal_move",
            f"It wrote {stray[:200]!r} after its last answer. Write one line for each turn."
            " Print all else to standard error.",
        )
    return move


def _why_silent(process: Process) -> str:
    """What a program has buffered comes out when its input ends."""
    if process.receive_rest(time.monotonic()):
        return "It wrote something, but did not end the line."
    process.end_input()
    if process.receive_rest(time.monotonic() + _FLUSH_SECONDS):
        return "It answered only when its input ended. Read a line at a time, and flush the answer."
    return "It was killed."
