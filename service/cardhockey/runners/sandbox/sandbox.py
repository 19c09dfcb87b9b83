"""The sandbox's process, as its parent sees it. One serves all of the parent's uploaded bots.

If the sandbox's process is killed, by an operator or by a kernel that is short of memory, a new one
is started and asked the same turns again. If two minutes of kills let no move finish, the worker
tries the job again later. It does the same if the machine has no memory for an instance, or if the
sandbox fails in any other way. A bot is blamed only if the process crashes by itself, as with an
abort or a segmentation fault, three times in a row on the same move.
"""

import logging
import marshal
import math
import shlex
import shutil
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import orjson
from cachetools import LRUCache

from cardhockey.config import Config, ConfigError, typed_path
from cardhockey.engine.plain import Json
from cardhockey.runners.process import Process, ProcessCrashed, ProcessError, ProcessKilled
from cardhockey.runners.sandbox import build
from cardhockey.runners.sandbox.budget import Budget, SandboxFault, processor_seconds
from cardhockey.runners.sandbox.build import SandboxUnavailable
from cardhockey.submissions.rules.packages import Package

MAX_PROGRAMS = 128
MAX_PROGRAM_BYTES = 128 << 20

_SPARE_MEMORY_MB = 2048  # for programs, the compiler and the host itself
_LEAST_INSTANCE_MB = 64  # so that small instances are limited in number too
_START_SECONDS = 60.0
_LONGEST_WAIT = 24 * 3600.0
_MAX_REPLY = 1 << 18
_TRIES = 3  # in a row, at a start that fails or a step that crashes
_KILLED_SECONDS = 120.0  # of being killed before a step is done. Then the worker does other work

_log = logging.getLogger(__name__)


def weight_of(package: Package) -> int:
    """What it counts for against `MAX_PROGRAM_BYTES`."""
    return max(sum(map(len, package.files.values())), MAX_PROGRAM_BYTES // MAX_PROGRAMS)


class Reply(NamedTuple):
    answer: str = ""
    fault: SandboxFault | None = None
    fuel: int = 0
    memory: int = 0
    output: str = ""

    @property
    def is_fatal(self) -> bool:
        """The instance stopped half way through something, and must not be asked again."""
        return self.fault is not None and self.fault.kind != "illegal_move"


@dataclass(eq=False)
class Recipe:
    """All that it takes to make an instance again: how it began, and what it has been asked."""

    package: Package
    budget: Budget
    seed: int
    is_trial: bool = False  # whether the limits on compiling apply
    turns: list[str] = field(default_factory=list)


class Sandbox(AbstractContextManager["Sandbox"]):
    """Runs instances in a child process, which starts when it is first needed.

    Instances are deterministic. So one that has to make room, or whose process is lost, is made
    again by asking it its turns once more, and no bot's moves depend on another's faults.
    """

    def __init__(
        self,
        cache: Path | None = None,
        *,
        wrapper: Sequence[str] = (),
        memory_mb: int = 4096,
        patience: float = 20.0,
    ) -> None:
        """`memory_mb` bounds the sum of the live instances' limits.

        `patience` is how many times its limit on processor time a step may take by the wall clock.
        """
        self.cache = cache
        # Looked up now, because the child is given no PATH.
        self._wrapper = [shutil.which(wrapper[0]) or wrapper[0], *wrapper[1:]] if wrapper else []
        self._memory_mb = memory_mb
        self.patience = patience
        self._lock = threading.Lock()
        self._process: Process | None = None
        self._guest: Path | None = None  # the build that the process was given, and its stamp then
        self._stamp: object = None
        self._closings = 0
        self.seconds = 0.0  # for which it has been at work
        self._numbers = count()
        self._released: deque[Recipe] = deque()
        self._instances: LRUCache[Recipe, tuple[int, int]] = LRUCache(memory_mb, lambda x: x[1])
        self._programs: LRUCache[str, int] = LRUCache(MAX_PROGRAM_BYTES, lambda size: size)
        self._drop: list[int] = []  # the child is told of these with the next request
        self._forget: list[str] = []

    @classmethod
    def configured(cls, config: Config) -> "Sandbox":
        try:
            wrapper = shlex.split(config.sandbox_wrapper)
        except ValueError as error:
            raise ConfigError(f"CARDHOCKEY_SANDBOX_WRAPPER cannot be read: {error}.") from None
        cache = typed_path(config.sandbox_cache) if config.sandbox_cache else None
        return cls(cache, wrapper=wrapper)

    def __exit__(self, *error: object) -> None:
        self.close()

    def start(self) -> None:
        """Start the process now, to see whether it can be."""
        self._attempt(Reply, needs_build=False)

    def load(self, recipe: Recipe) -> Reply:
        return self._attempt(lambda: self._load(recipe), recipe.package.kind == "python")

    def ask(self, recipe: Recipe, turn: str) -> Reply:
        def restore_and_ask() -> Reply:
            if recipe not in self._instances:
                if (reply := self._load(recipe)).fault:
                    return reply
                for earlier in recipe.turns:
                    if (reply := self._ask(recipe, earlier)).is_fatal:
                        return reply
            return self._ask(recipe, turn)

        reply = self._attempt(restore_and_ask, recipe.package.kind == "python")
        recipe.turns.append(turn)
        return reply

    def release(self, recipe: Recipe) -> None:
        self._released.append(recipe)

    def close(self) -> None:
        # Without the lock, so that it can cut a move short.
        self._closings += 1
        if process := self._process:
            process.kill()

    def _attempt(self, step: Callable[[], Reply], needs_build: bool) -> Reply:
        """Do a step, and again in a new process whenever the process is lost.

        The bot is blamed only for a crash that comes back each time. See `host.main`.
        """
        with self._lock:
            closings, crashes = self._closings, 0
            give_up_at = math.inf
            while True:
                began = time.monotonic()
                try:
                    self._start(needs_build)
                    reply = step()
                    # The process maps the build, so damage to the file changes what it runs.
                    if not self._guest or build.stamp(self._guest) == self._stamp:
                        return reply
                    raise ProcessKilled("Its build has changed.")
                except ProcessError as error:
                    self._stop()
                    if self._closings != closings:
                        raise SandboxUnavailable("The sandbox was closed.") from None
                    _log.info("The sandbox was lost, and its work is done again. %s", error)
                    crashes = crashes + 1 if isinstance(error, ProcessCrashed) else 0
                    if crashes == _TRIES:
                        why = f"It brought the sandbox down {_TRIES} times in a row. {error}"
                        return Reply(fault=SandboxFault("trap", why))
                    if crashes:
                        build.forget_checks()
                    give_up_at = min(give_up_at, time.monotonic() + _KILLED_SECONDS)
                    if not crashes and time.monotonic() > give_up_at:
                        raise SandboxUnavailable(f"The sandbox keeps being lost. {error}") from None
                except BaseException:  # a reply may still be on its way
                    self._stop()
                    raise
                finally:
                    self.seconds += time.monotonic() - began

    def _start(self, needs_build: bool) -> None:
        if self._process and not self._process.has_ended() and (self._guest or not needs_build):
            while self._released:
                if instance := self._instances.pop(self._released.popleft(), None):
                    self._drop.append(instance[0])
            return
        self._stop()
        self._guest = None
        if needs_build or build.is_built(self.cache):
            self._guest = build.build(self.cache)
            self._stamp = build.stamp(self._guest)
        arguments = (str(self._guest or ""), str(self._memory_mb + _SPARE_MEMORY_MB))
        command = (*self._wrapper, sys.executable, "-Pm", f"{__package__}.host", *arguments)
        for _ in range(_TRIES):  # an interrupt can end a Python that is starting with any status
            with TemporaryFile() as errors:
                try:
                    self._process = Process(command, stderr=errors, max_line=_MAX_REPLY, bare=True)
                    self._process.receive(time.monotonic() + _START_SECONDS)
                    return
                except ProcessKilled:
                    raise
                except (ProcessError, TimeoutError) as error:
                    self._stop()
                    errors.seek(0)
                    said = errors.read().decode(errors="replace").strip()[-2000:]
                    why = f"The sandbox did not start. {error} {said}".strip()
        raise SandboxUnavailable(build.why_unavailable() or why)

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None
        for held in (self._instances, self._programs, self._released, self._drop, self._forget):
            held.clear()

    def _add(self, key: str, recipe: Recipe) -> Reply:
        package, budget = recipe.package, recipe.budget
        size = weight_of(package)
        while self._programs.currsize + size > self._programs.maxsize:
            self._forget.append(self._programs.popitem()[0])
        request: Json = {"do": "add", "program": key, "kind": package.kind, "main": package.main}
        request |= {"files": dict(package.files), "fuel": budget.load_fuel}
        seconds = processor_seconds(budget.load_fuel)
        if package.kind == "wasi" and recipe.is_trial:
            seconds, request["growth_mb"] = budget.compile_seconds, budget.compile_mb
        elif package.kind != "python":  # only the wall clock limits it, and that blames no bot
            request["seconds"] = math.inf
        reply = self._request(request, seconds, "Compiling it")
        if not reply.fault:
            self._programs[key] = size
        return reply

    def _load(self, recipe: Recipe) -> Reply:
        budget = recipe.budget
        key = f"{recipe.package.key}:{budget.load_fuel}"  # the fuel decides what is precompiled
        if not self._programs.get(key) and (reply := self._add(key, recipe)).fault:
            return reply
        size = min(max(budget.memory_mb, _LEAST_INSTANCE_MB), self._memory_mb)
        while self._instances.currsize + size > self._memory_mb:
            self._drop.append(self._instances.popitem()[1][0])
        number = next(self._numbers)
        self._instances[recipe] = (number, size)
        request = {"do": "load", "instance": number, "program": key, "seed": recipe.seed}
        request |= {"fuel": budget.load_fuel, "memory_mb": budget.memory_mb}
        return self._request(request, processor_seconds(budget.load_fuel), "Loading it")

    def _ask(self, recipe: Recipe, turn: str) -> Reply:
        number, fuel = self._instances[recipe][0], recipe.budget.move_fuel
        request = {"do": "ask", "instance": number, "turn": turn, "fuel": fuel}
        return self._request(request, processor_seconds(fuel), "The move")

    def _request(self, request: Json, seconds: float, doing: str) -> Reply:
        assert self._process
        request = {"seconds": seconds, "drop": self._drop, "forget": self._forget} | request
        self._drop, self._forget = [], []
        wall_seconds = min(seconds * self.patience, _LONGEST_WAIT)
        deadline = time.monotonic() + wall_seconds
        packed = marshal.dumps(request)
        try:
            self._process.send_bytes(b"%d\n%b" % (len(packed), packed), deadline)
            reply = self._process.receive(deadline, orjson.loads)
        except TimeoutError:
            raise SandboxUnavailable(f"The sandbox did not answer in {wall_seconds:g} s.") from None
        if "crash" in reply:
            raise ProcessCrashed(reply["crash"])
        if "error" in reply:
            raise SandboxUnavailable(f"The sandbox failed. {reply['error']}")
        kind, detail = reply.pop("fault", None), reply.pop("detail", None)
        if kind and detail is None:  # the child's last words
            self._stop()
            is_slow = kind == "out_of_time"
            limit = f"{seconds:g} s of processor time" if is_slow else f"{request['growth_mb']} MB"
            detail = f"{doing} took more than {limit}."
        return Reply(fault=kind and SandboxFault(kind, detail), **reply)
