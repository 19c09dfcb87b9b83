"""The sandbox's process, as its parent sees it. One serves all of the parent's uploaded bots."""

import shutil
import sys
import threading
import time
from binascii import b2a_base64
from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from cachetools import LRUCache

from cardhockey.engine.plain import Json
from cardhockey.runners.process import Process, ProcessError
from cardhockey.runners.sandbox.budget import Budget, SandboxFault, processor_seconds
from cardhockey.runners.sandbox.build import SandboxUnavailable, build, guest_path, why_unavailable
from cardhockey.submissions.packages import Package

MAX_PROGRAMS = 128
MAX_PROGRAM_BYTES = 128 << 20

_SPARE_MEMORY_MB = 2048  # for programs, the compiler and the host itself
_LEAST_INSTANCE_MB = 64  # so that small instances are limited in number too
_START_SECONDS = 60.0
_LONGEST_WAIT = 24 * 3600.0
_MAX_REPLY = 1 << 18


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


class Recipe:
    """All that it takes to make an instance again: how it began, and what it has been asked."""

    def __init__(self, package: Package, budget: Budget, seed: int) -> None:
        self.package = package
        self.budget = budget
        self.seed = seed
        self.turns: list[str] = []


class Sandbox:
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
        progress: Callable[[str], object] = lambda _: None,
    ) -> None:
        """`memory_mb` bounds the sum of the live instances' limits.

        `patience` is how many times its limit on processor time a step may take by the wall clock.
        """
        self._cache = cache
        # Looked up now, because the child is given no PATH.
        self._wrapper = [shutil.which(wrapper[0]) or wrapper[0], *wrapper[1:]] if wrapper else []
        self._memory_mb = memory_mb
        self.patience = patience
        self._progress = progress
        self._lock = threading.Lock()
        self._process: Process | None = None
        self._closings = 0
        self._numbers = count()
        self._released: deque[Recipe] = deque()
        self._instances: LRUCache[Recipe, tuple[int, int]] = LRUCache(memory_mb, lambda x: x[1])
        self._programs: LRUCache[str, int] = LRUCache(MAX_PROGRAM_BYTES, lambda size: size)
        self._drop: list[int] = []  # the child is told of these with the next request
        self._forget: list[str] = []

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def start(self) -> None:
        """Start the process now, to see whether it can be."""
        with self._lock:
            self._start()

    def load(self, recipe: Recipe) -> Reply:
        return self._attempt(recipe, lambda: self._load(recipe))

    def ask(self, recipe: Recipe, turn: str) -> Reply:
        def restore_and_ask() -> Reply:
            if recipe not in self._instances:
                if (reply := self._load(recipe)).fault:
                    return reply
                for earlier in recipe.turns:
                    if (reply := self._ask(recipe, earlier)).is_fatal:
                        return reply
            return self._ask(recipe, turn)

        reply = self._attempt(recipe, restore_and_ask)
        recipe.turns.append(turn)
        return reply

    def release(self, recipe: Recipe) -> None:
        self._released.append(recipe)

    def close(self) -> None:
        # Without the lock, so that it can cut a move short.
        self._closings += 1
        if process := self._process:
            process.kill()

    def _attempt(self, recipe: Recipe, step: Callable[[], Reply]) -> Reply:
        """A process that dies once may have been killed. Twice in the same step, it is the bot."""
        if recipe.package.kind != "wasi" and recipe not in self._instances:
            build(self._cache, self._progress)
        with self._lock:
            closings = self._closings
            for _ in range(2):
                try:
                    self._start()
                    return step()
                except ProcessError as error:
                    self._stop()
                    if self._closings != closings:
                        raise SandboxUnavailable("The sandbox was closed.") from None
                    cause = str(error)
                except BaseException:  # a reply may still be on its way
                    self._stop()
                    raise
            return Reply(fault=SandboxFault("trap", f"It brought the sandbox down twice. {cause}"))

    def _start(self) -> None:
        if self._process and not self._process.has_ended():
            while self._released:
                if instance := self._instances.pop(self._released.popleft(), None):
                    self._drop.append(instance[0])
            return
        self._stop()
        arguments = (str(guest_path(self._cache)), str(self._memory_mb + _SPARE_MEMORY_MB))
        command = (*self._wrapper, sys.executable, "-Pm", f"{__package__}.host", *arguments)
        with TemporaryFile() as errors:
            try:
                self._process = Process(command, stderr=errors, max_line=_MAX_REPLY, bare=True)
                self._process.receive(time.monotonic() + _START_SECONDS)
            except (ProcessError, TimeoutError) as error:
                errors.seek(0)
                said = errors.read().decode(errors="replace").strip()[-2000:]
                why = why_unavailable() or f"The sandbox did not start. {error} {said}".strip()
                raise SandboxUnavailable(why) from None

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None
        for held in (self._instances, self._programs, self._released, self._drop, self._forget):
            held.clear()

    def _add(self, key: str, package: Package, budget: Budget) -> Reply:
        size = weight_of(package)
        while self._programs.currsize + size > self._programs.maxsize:
            self._forget.append(self._programs.popitem()[0])
        files = {name: b2a_base64(data).decode().strip() for name, data in package.files.items()}
        is_module = package.kind == "wasi"
        reply = self._request(
            {"do": "add", "program": key, "kind": package.kind, "main": package.main}
            | {"files": files, "fuel": budget.load_fuel},
            budget.compile_seconds if is_module else processor_seconds(budget.load_fuel),
            "Compiling it",
        )
        if not reply.fault:
            self._programs[key] = size
        return reply

    def _load(self, recipe: Recipe) -> Reply:
        budget = recipe.budget
        key = f"{recipe.package.sha256}:{budget.load_fuel}"  # the fuel decides what is precompiled
        if not self._programs.get(key) and (reply := self._add(key, recipe.package, budget)).fault:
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
        request |= {"seconds": seconds, "drop": self._drop, "forget": self._forget}
        self._drop, self._forget = [], []
        wall_seconds = min(seconds * self.patience, _LONGEST_WAIT)
        deadline = time.monotonic() + wall_seconds
        try:
            self._process.send(request, deadline)
            reply = self._process.receive(deadline)
        except TimeoutError:
            raise SandboxUnavailable(f"The sandbox did not answer in {wall_seconds:g} s.") from None
        if "error" in reply:
            raise SandboxUnavailable(f"The sandbox failed. {reply['error']}")
        kind, detail = reply.pop("fault", None), reply.pop("detail", None)
        if kind and detail is None:  # the child's last words
            self._stop()
            detail = f"{doing} took more than {seconds:g} s of processor time."
        return Reply(fault=kind and SandboxFault(kind, detail), **reply)
