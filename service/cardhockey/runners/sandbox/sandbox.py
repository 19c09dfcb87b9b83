"""The sandbox's process, as its parent sees it. One serves all of the parent's uploaded bots.

If the sandbox's process is killed, by an operator or by a kernel that is short of memory, a new one
is started and asked the same turns again. If two minutes of kills let no move finish, the worker
tries the job again later. It does the same if the machine has no memory for an instance, or if the
sandbox fails in any other way. A bot is blamed only if the process crashes by itself, as with an
abort or a segmentation fault, three times in a row on the same move.

The process stays within its `Room`. Before a step it has room for what it holds, and for all that
the step's instance may still take. Idle instances are dropped for that, or it waits for more room.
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
from cardhockey.runners.sandbox.room import Room
from cardhockey.submissions.rules.packages import Package

MAX_PROGRAMS = 128
MAX_PROGRAM_BYTES = 128 << 20

_SPARE_MEMORY_MB = 2048  # for programs, the compiler and the host itself
_LEAST_INSTANCE_MB = 64  # so that small instances are limited in number too
_BESIDE_MB = 24  # an instance's stack, tables and globals, which its budget does not count
_COMPILING_MB = 96  # that is cleared for it. More is found if it needs more
_SEATS = 4
_WATCH_SECONDS = 0.1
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


@dataclass(slots=True)
class _Live:
    number: int
    size: int  # against `memory_mb`
    resident_mb: float = 0.0  # what the process grew by in its steps


class _Cramped(Exception):
    """The step needs a new process, with room for this many MB."""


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
        room: Room | None = None,
    ) -> None:
        """`memory_mb` bounds the sum of the live instances' limits.

        `patience` is how many times its limit on processor time a step may take by the wall clock.
        """
        self.cache = cache
        # Looked up now, because the child is given no PATH.
        self._wrapper = [shutil.which(wrapper[0]) or wrapper[0], *wrapper[1:]] if wrapper else []
        self._memory_mb = memory_mb
        self.patience = patience
        self._room = room or Room()
        self._resident_mb = 0.0  # the process's, less that of the instances that it is to drop
        self._instances_mb = 0.0  # the part of that which the live instances hold
        self._compiled = 0  # programs, by this process. It may keep memory for each for good
        self._watcher: threading.Thread | None = None
        self._lock = threading.Lock()
        self._process: Process | None = None
        self._guest: Path | None = None  # the build that the process was given, and its stamp then
        self._stamp: object = None
        self._closings = 0
        self.seconds = 0.0  # for which it has been at work
        self._numbers = count()
        self._released: deque[Recipe] = deque()
        self._instances: LRUCache[Recipe, _Live] = LRUCache(memory_mb, lambda live: live.size)
        for_programs = min(MAX_PROGRAM_BYTES, (self._room.share_mb << 20) // 4)
        self._programs: LRUCache[str, int] = LRUCache(for_programs, lambda size: size)
        self._drop: list[int] = []  # the child is told of these with the next request
        self._forget: list[str] = []

    @classmethod
    def configured(cls, config: Config, room: Room | None = None) -> "Sandbox":
        try:
            wrapper = shlex.split(config.sandbox_wrapper)
        except ValueError as error:
            raise ConfigError(f"CARDHOCKEY_SANDBOX_WRAPPER cannot be read: {error}.") from None
        cache = typed_path(config.sandbox_cache) if config.sandbox_cache else None
        return cls(cache, wrapper=wrapper, room=room)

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
            give_up_at, wanted_mb = math.inf, 1.0
            self._make_way()
            while True:
                if not self._room.mb:
                    self._await_room(wanted_mb, closings)
                began = time.monotonic()
                try:
                    self._start(needs_build)
                    reply = step()
                    # The process maps the build, so damage to the file changes what it runs.
                    if not self._guest or build.stamp(self._guest) == self._stamp:
                        return reply
                    raise ProcessKilled("Its build has changed.")
                except _Cramped as cramped:
                    self._leave()
                    wanted_mb = max(wanted_mb, *cramped.args)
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

    def _await_room(self, mb: float, closings: int) -> None:
        if not self._room.wait_for(mb, lambda: self._closings != closings):
            raise SandboxUnavailable("The sandbox was closed.")
        if self._room.locks is not None and not self._watcher:
            self._watcher = threading.Thread(target=self._watch, name="sandbox room", daemon=True)
            self._watcher.start()

    def _watch(self) -> None:
        """An idle worker must make way too."""
        while True:
            time.sleep(_WATCH_SECONDS)
            with self._lock:
                self._make_way()
                if not self._room.mb:
                    self._watcher = None
                    return

    def _make_way(self) -> None:
        if not self._process or self._process.has_ended() or self._room.must_make_way():
            self._leave()

    def _leave(self) -> None:
        self._stop()
        self._room.leave()

    def _make_room(self, mb: float, spared: int = 0) -> None:
        """For the process to grow by this much. The instances that were used last are `spared`."""
        room = self._room
        if self._resident_mb + mb <= room.mb:
            return
        if self._compiled > _SEATS and self._resident_mb - self._instances_mb > room.mb / 2:
            raise _Cramped(0)
        while self._resident_mb + mb > room.mb and len(self._instances) > spared:
            self._discard(self._instances.popitem()[1])
        if not room.grow(wanted := self._resident_mb + mb):
            raise _Cramped(wanted)
        if wanted > room.mb and self._compiled > 1:  # it has all that there is
            raise _Cramped(wanted)

    def _discard(self, instance: _Live) -> None:
        self._drop.append(instance.number)
        self._resident_mb -= instance.resident_mb
        self._instances_mb -= instance.resident_mb

    def _start(self, needs_build: bool) -> None:
        if self._process and (self._guest or not needs_build):
            while self._released:
                if instance := self._instances.pop(self._released.popleft(), None):
                    self._discard(instance)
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
        self._resident_mb = self._instances_mb = self._compiled = 0
        for held in (self._instances, self._programs, self._released, self._drop, self._forget):
            held.clear()

    def _add(self, key: str, recipe: Recipe) -> Reply:
        package, budget = recipe.package, recipe.budget
        size = weight_of(package)
        while self._programs.currsize + size > self._programs.maxsize:
            self._forget.append(self._programs.popitem()[0])
        self._make_room(_COMPILING_MB)
        request: Json = {"do": "add", "program": key, "kind": package.kind, "main": package.main}
        request |= {"files": dict(package.files), "fuel": budget.load_fuel}
        seconds = processor_seconds(budget.load_fuel)
        if package.kind == "wasi" and recipe.is_trial:
            seconds, request["growth_mb"] = budget.compile_seconds, budget.compile_mb
        elif package.kind != "python":  # only the wall clock limits it, and that blames no bot
            request["seconds"] = math.inf
        room, is_first = self._room, not self._compiled
        has_all = is_first and room.is_whole
        if "growth_mb" in request or not has_all:
            request["room_mb"] = room.mb - _BESIDE_MB
        self._compiled += 1
        try:
            reply = self._request(request, seconds, "Compiling it")
        except _Cramped:
            if not has_all:
                raise _Cramped(2 * room.mb if is_first else 0) from None
            self._stop()
            why = f"Compiling it took more than the {room.mb} MB that this server has for bots."
            return Reply(fault=SandboxFault("out_of_memory", why))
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
            self._discard(self._instances.popitem()[1])
        self._make_room(budget.memory_mb + _BESIDE_MB)
        live = self._instances[recipe] = _Live(next(self._numbers), size)
        request = {"do": "load", "instance": live.number, "program": key, "seed": recipe.seed}
        request |= {"fuel": budget.load_fuel, "memory_mb": budget.memory_mb}
        return self._request(request, processor_seconds(budget.load_fuel), "Loading it", live)

    def _ask(self, recipe: Recipe, turn: str) -> Reply:
        live, fuel = self._instances[recipe], recipe.budget.move_fuel
        self._make_room(max(recipe.budget.memory_mb - live.resident_mb, 0) + _BESIDE_MB, spared=1)
        request = {"do": "ask", "instance": live.number, "turn": turn, "fuel": fuel}
        return self._request(request, processor_seconds(fuel), "The move", live)

    def _request(
        self, request: Json, seconds: float, doing: str, live: _Live | None = None
    ) -> Reply:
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
        if "cramped" in reply:
            raise _Cramped
        before, self._resident_mb = reply.pop("resident", (0, 0))
        if live:
            grown = max(self._resident_mb - before, -live.resident_mb)
            live.resident_mb += grown
            self._instances_mb += grown
        kind, detail = reply.pop("fault", None), reply.pop("detail", None)
        if kind and detail is None:  # the child's last words
            self._stop()
            is_slow = kind == "out_of_time"
            limit = f"{seconds:g} s of processor time" if is_slow else f"{request['growth_mb']} MB"
            detail = f"{doing} took more than {limit}."
        return Reply(fault=kind and SandboxFault(kind, detail), **reply)
