"""Child processes that are started again when they die, and that never outlive their parent."""

import logging
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import NoReturn, Self

from cardhockey.server import ServerError, watchdog

log = logging.getLogger(__name__)

_TICK = 0.05
_SETTLED_SECONDS = 10.0  # a child that dies sooner is started again after a growing pause
_LONGEST_PAUSE = 4.0
_TOUCH_SECONDS = 3_600.0


def python_module(name: str, *arguments: object) -> tuple[str, ...]:
    """The command that runs a module, whatever the current folder holds."""
    return (sys.executable, "-P", "-m", name, *map(str, arguments))


@dataclass(frozen=True, kw_only=True)
class Child:
    name: str
    command: Sequence[str]
    prepare: Callable[[], Sequence[str]] = tuple  # called before each start, for more arguments
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    folder: Path | None = None
    files: tuple[int, ...] = ()  # open descriptors that it inherits
    umask: int = -1
    niceness: int = 0
    stop_stage: int = 0  # a later stage is stopped once the earlier ones have gone
    stop_seconds: float = 5.0  # from SIGTERM to SIGKILL


@dataclass
class _Running:
    child: Child
    process: subprocess.Popen[bytes]
    started: float = field(default_factory=time.monotonic)
    pause: float = 0.0
    restart_at: float | None = None


class Supervisor:
    """Leaving the `with` block stops every child and waits for it."""

    def __init__(self, locks: tuple[int, ...] = ()) -> None:
        self._locks = locks  # held until the last child has gone
        self._running: list[_Running] = []
        self._duties: list[Callable[[], object]] = [self._keep_scratch]
        self._touched = time.time()

    def __enter__(self) -> Self:
        self.scratch = Path(tempfile.mkdtemp(prefix="cardhockey-", dir=_place_for_scratch()))
        self._start_watchdog()
        return self

    def __exit__(self, *_: object) -> None:
        self._keep_watchdog()
        os.close(self._lifeline)
        while self._watchdog.poll() is None:
            time.sleep(0.01)
            for running in self._running:
                running.process.poll()
        for running in self._running:
            running.process.wait()

    def start(self, *children: Child) -> None:
        self._running += [_Running(child, self._spawn(child)) for child in children]

    def every_tick(self, duty: Callable[[], object]) -> None:
        """Do this now, and again and again. What is in `scratch` may be cleaned away meanwhile."""
        duty()
        self._duties.append(duty)

    def wait_until(self, ready: Callable[[], bool]) -> None:
        """Wait for the children to start. One that dies meanwhile is an error."""
        while not ready():
            for each in self._running:
                if (status := each.process.poll()) is not None:
                    raise ServerError(f"{each.child.name} {_fate(status)} while starting.")
            self._tick()

    def keep_running(self) -> NoReturn:
        while True:
            self.keep_running_for(60)

    def keep_running_for(self, seconds: float) -> None:
        ends = time.monotonic() + seconds
        while time.monotonic() < ends:
            self._tick()
            self._keep_watchdog()
            for running in self._running:
                self._keep(running)

    def _tick(self) -> None:
        time.sleep(_TICK)
        for duty in self._duties:
            with suppress(OSError):  # the disk is full, or a cleaner is still at work
                duty()

    def _keep_scratch(self) -> None:
        """Cleaners of temporary files spare what was touched lately. Some spare nothing."""
        self.scratch.mkdir(mode=0o700, exist_ok=True)
        if self.scratch.lstat().st_uid != os.geteuid():
            raise ServerError(f"{self.scratch} was removed, and another user has made it again.")
        if time.time() - self._touched > _TOUCH_SECONDS:
            self._touched = time.time()
            for folder, folders, files in os.walk(self.scratch):
                for name in (".", *folders, *files):
                    os.utime(Path(folder, name), follow_symlinks=False)

    def _keep(self, running: _Running) -> None:
        now = time.monotonic()
        if running.restart_at is None and (status := running.process.poll()) is not None:
            log.warning("%s %s. Starting it again.", running.child.name, _fate(status))
            watchdog.signal_group(running.process.pid, signal.SIGKILL)  # what it had started
            self._tell(running.process.pid)
            settled = now - running.started > _SETTLED_SECONDS
            running.pause = 0.0 if settled else min(2 * running.pause + _TICK, _LONGEST_PAUSE)
            running.restart_at = now + running.pause
        if running.restart_at is not None and running.restart_at <= now:
            try:
                running.process = self._spawn(running.child)
                running.started, running.restart_at = now, None
            except ServerError as error:
                log.error("%s", error)
                running.restart_at = now + _LONGEST_PAUSE

    def _spawn(self, child: Child) -> subprocess.Popen[bytes]:
        def announce() -> None:  # in the child, so that at no moment is it unknown to the watchdog
            self._tell(os.getpid(), child.stop_stage, child.stop_seconds)
            os.nice(child.niceness)

        try:
            return subprocess.Popen(
                (*child.command, *child.prepare()),
                # Left alone, NumPy would spin on every core while it fits ratings.
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ, **child.env},
                cwd=child.folder,
                stdin=subprocess.DEVNULL,
                pass_fds=child.files,
                umask=child.umask,
                process_group=0,  # Ctrl-C reaches only the supervisor, which stops them in order
                preexec_fn=announce,
            )
        except OSError as error:
            raise ServerError(f"{child.name} cannot be started: {error.strerror}.") from None

    def _start_watchdog(self) -> None:
        its_end, self._lifeline = os.pipe()
        self._watchdog = subprocess.Popen(
            (sys.executable, "-I", "-S", watchdog.__file__, str(self.scratch)),
            stdin=its_end,
            pass_fds=self._locks,
            start_new_session=True,
        )
        os.close(its_end)

    def _keep_watchdog(self) -> None:
        if self._watchdog.poll() is not None:
            os.close(self._lifeline)
            self._start_watchdog()
            for each in self._running:
                if each.process.poll() is None:
                    self._tell(each.process.pid, each.child.stop_stage, each.child.stop_seconds)

    def _tell(self, *words: float) -> None:
        with suppress(BrokenPipeError):  # the next watchdog is told everything afresh
            os.write(self._lifeline, " ".join(map(str, words)).encode() + b"\n")


def _place_for_scratch() -> str:
    # Metrics are counted in mapped files here, and on a full disk that would kill the API.
    if "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK):
        return "/dev/shm"
    # A socket's path may lead through the folder, and has room for about 100 bytes.
    usual = tempfile.gettempdir()
    return usual if len(os.fsencode(usual)) < 60 else "/tmp"


def _fate(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


class _Stop(BaseException):
    pass


@contextmanager
def until_signalled() -> Iterator[None]:
    """SIGINT, SIGTERM or SIGHUP leaves the block quietly. Later ones do not disturb the leaving."""
    if sys.platform == "win32":
        raise ServerError("The service needs Linux or macOS. On Windows, use WSL.")
    stopping = False

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal stopping
        if not stopping:
            stopping = True
            raise _Stop

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, stop)
    with suppress(_Stop):
        yield
