"""A child process, started or forked, that reads and writes lines."""

import fcntl
import json
import multiprocessing
import multiprocessing.connection  # now, before a bot's own modules can stand in for what they need
import multiprocessing.popen_fork
import os
import re
import resource
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import TimeoutExpired
from typing import IO, Any, TypeAlias, cast

from cardhockey.engine.plain import Json

# What the copy does, given its input and its output.
Task: TypeAlias = Callable[[IO[bytes], IO[bytes]], None]


def holdings() -> tuple[int, int, bool] | None:
    """The threads, open files and children of this process, which a copy would lose or share.

    None on a system that does not tell.
    """
    try:
        threads, files = len(os.listdir("/proc/self/task")), len(_open_files())  # noqa: PTH208
    except OSError:
        return None
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return threads, files, False
    return threads, files, True


class Fork:
    """It has its own process group. Of our open files it has the standard ones and `keep`."""

    def __init__(self, task: Task, keep: Collection[int]) -> None:
        inherited = _open_files()
        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()
        unwanted = {*inherited, our_output, our_input} - {0, 1, 2, its_input, its_output, *keep}
        self.stdin, self.stdout = os.fdopen(our_output, "wb"), os.fdopen(our_input, "rb")

        def run() -> None:
            os.setpgid(0, 0)
            for each in unwanted:
                os.close(each)
            task(os.fdopen(its_input, "rb"), os.fdopen(its_output, "wb"))

        self._process = multiprocessing.get_context("fork").Process(target=run)
        try:
            self._process.start()
        finally:
            os.close(its_input)
            os.close(its_output)
        assert self._process.pid
        self.pid = self._process.pid
        with suppress(ProcessLookupError):  # here too, so that the group is there on return
            os.setpgid(self.pid, self.pid)

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (status := self.poll()) is None:
            raise TimeoutExpired("fork", timeout or 0)
        return status

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)


def _open_files() -> list[int]:
    """This includes the one that read the list, whose number the next to be opened gets."""
    return [int(name) for name in os.listdir("/proc/self/fd")]  # noqa: PTH208


# Names a pipe that closes when the parent ends. On Linux the child need not watch it.
LIFELINE_VARIABLE = "CARDHOCKEY_LIFELINE_FD"
EXIT_SECONDS = 2.0  # for a bot to tidy up
NOT_AN_ANSWER = "Its process sent something that is not an answer."

# Only what a program needs in order to run, so that no password or token is passed on.
_INHERITED = re.compile(
    r"PATH|HOME|USER|LANG|TERM|TZ|TMPDIR|VIRTUAL_ENV|(DY)?LD_LIBRARY_PATH|.*_NUM_THREADS"
    r"|(BOT_|PYTHON|LC_|XDG_|NUMBA_|CUDA_).*"
)
_DEFAULTS = {
    "PYTHONHASHSEED": "0",  # a set of cards comes out in the same order in every run
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
# What a process brings on itself. Any other signal that ends it was sent by someone else.
CRASH_SIGNALS = (
    signal.SIGABRT,
    signal.SIGBUS,
    signal.SIGFPE,
    signal.SIGILL,
    signal.SIGSEGV,
    signal.SIGTRAP,
)


class ProcessError(Exception):
    """The child did not start, has ended, or no longer makes sense. The message says which."""


class ProcessCrashed(ProcessError):
    """It aborted, or made a fault such as a segmentation fault."""


class ProcessKilled(ProcessError):
    """It was ended from outside, as by an operator or by a kernel that is short of memory."""


class Process:
    """Runs a command in a process group of its own, which ends when this process does."""

    def __init__(
        self,
        command: Sequence[str] | Task,
        *,
        stderr: IO[Any] | None = None,
        max_line: int = 65_536,
        bare: bool = False,
        cwd: Path | None = None,
        pass_fds: Sequence[int] = (),
    ) -> None:
        """A `bare` child gets no environment variables at all. A `Task` runs in a fork."""
        self.started = time.monotonic()
        self._max_line = max_line
        self._unread = b""
        far_end, near_end = os.pipe()
        self._lifeline = os.fdopen(near_end, "wb")
        self._child: Fork | subprocess.Popen[bytes]
        try:
            if callable(command):
                self._child = Fork(command, keep=[far_end])
            else:
                self._child = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=stderr or subprocess.DEVNULL,
                    env={} if bare else _environment(far_end),
                    cwd=cwd,
                    pass_fds=[far_end, *pass_fds],
                    start_new_session=True,
                )
            _kill_when_closed(far_end, self._child.pid)
        except OSError as error:
            self._lifeline.close()
            raise ProcessError(f"Its process could not be started: {error.strerror}.") from None
        finally:
            os.close(far_end)
        self._input = cast(IO[bytes], self._child.stdin)
        self._output = cast(IO[bytes], self._child.stdout)
        os.set_blocking(self._input.fileno(), False)

    def send(self, message: Json, deadline: float | None = None) -> None:
        self.send_line(json.dumps(message), deadline)

    def send_line(self, line: str, deadline: float | None = None) -> None:
        self.send_bytes(line.encode() + b"\n", deadline)

    def send_bytes(self, data: bytes, deadline: float | None = None) -> None:
        """Raises `TimeoutError` if the child has not taken it by that `time.monotonic()`."""
        unsent = memoryview(data)
        while unsent:
            try:
                unsent = unsent[os.write(self._input.fileno(), unsent) :]
            except BlockingIOError:
                with suppress(ValueError):
                    _wait_for(self._input, select.POLLOUT, deadline)
            except (BrokenPipeError, ValueError):  # the child is gone, and `receive` says why
                return

    def receive(
        self, deadline: float | None = None, parse: Callable[[bytes], object] = json.loads
    ) -> Json:
        with suppress(ValueError, RecursionError):
            if isinstance(message := parse(self.receive_line(deadline)), dict):
                return message
        raise ProcessError(NOT_AN_ANSWER)

    def receive_line(self, deadline: float | None = None) -> bytes:
        """The child's next line. Raises `TimeoutError` or `ProcessError`."""
        while b"\n" not in self._unread and len(self._unread) < self._max_line:
            if not self._read(deadline):
                raise self._cause_of_death()
        line, ended, self._unread = self._unread.partition(b"\n")
        if not ended:
            raise ProcessError(NOT_AN_ANSWER)
        return line

    def receive_rest(self, deadline: float) -> bytes:
        """All that is unread, whole lines or not, by that time or by the child's end."""
        with suppress(TimeoutError):
            while len(self._unread) < self._max_line and self._read(deadline):
                pass
        rest, self._unread = self._unread, b""
        return rest

    def end_input(self) -> None:
        self._input.close()

    def has_ended(self) -> bool:
        return self._child.poll() is not None

    def interrupt(self) -> None:
        self._child.send_signal(signal.SIGINT)

    def finish(self, seconds: float) -> None:
        """End the child's input. Kill it if it has not exited in this time."""
        try:
            self.end_input()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(seconds)
        finally:
            self.kill()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        for pipe in (self._input, self._output, self._lifeline):
            pipe.close()

    def _read(self, deadline: float | None) -> bool:
        """Whether there was more to read."""
        chunk = b""
        with suppress(ValueError):  # another thread has killed it and closed the pipe
            _wait_for(self._output, select.POLLIN, deadline)
            chunk = os.read(self._output.fileno(), self._max_line - len(self._unread))
        self._unread += chunk
        return bool(chunk)

    def _cause_of_death(self) -> ProcessError:
        try:
            status = self._child.wait(0.5)
        except subprocess.TimeoutExpired:
            return ProcessError("Its process stopped answering.")
        number = -status if status < 0 else status - 128  # as a shell or a wrapper passes it on
        if number not in signal.valid_signals():
            return ProcessError(f"Its process exited with status {status}.")
        kind = ProcessCrashed if number in CRASH_SIGNALS else ProcessKilled
        return kind(f"Its process was ended by signal {number} ({signal.strsignal(number)}).")


class Pool:
    """A process for each instance of a bot, by the instance's number."""

    def __init__(self) -> None:
        self.alive: dict[int, Process] = {}
        self._deadlines: dict[Process, float] = {}  # of those that are leaving

    def kill(self, number: int) -> None:
        if process := self.alive.pop(number, None):
            process.kill()

    def end(self, number: int) -> None:
        """The process has a moment to exit, and nobody waits for it."""
        if process := self.alive.pop(number, None):
            process.end_input()
            self._deadlines[process] = time.monotonic() + EXIT_SECONDS

    def reap(self) -> None:
        now = time.monotonic()
        for process, deadline in list(self._deadlines.items()):
            if process.has_ended() or now > deadline:
                process.kill()
                del self._deadlines[process]

    def close(self) -> None:
        for number in list(self.alive):
            self.end(number)
        while self._deadlines:
            process, deadline = self._deadlines.popitem()
            process.finish(max(deadline - time.monotonic(), 0))


def send_to_parent(replies: IO[bytes], message: Json) -> None:
    replies.write(json.dumps(message).encode() + b"\n")
    replies.flush()


def limit_memory(memory_mb: int) -> None:
    """For this process, which also leaves no core dump. Zero sets no limit."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if memory_mb:
        # Data, not address space: libraries reserve far more of that than they ever use.
        with suppress(ValueError, OverflowError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mb << 20, memory_mb << 20))


def peak_mb() -> float:
    """The most memory that this process has held."""
    # On Linux, getrusage starts from the peak of the process that started this one.
    with suppress(OSError, IndexError):
        return int(Path("/proc/self/status").read_bytes().split(b"VmHWM:")[1].split()[0]) / 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def _environment(lifeline: int) -> dict[str, str]:
    inherited = {name: text for name, text in os.environ.items() if _INHERITED.fullmatch(name)}
    return _DEFAULTS | inherited | {LIFELINE_VARIABLE: str(lifeline)}


def _kill_when_closed(pipe: int, group: int) -> None:
    """The kernel does it, so it works for any program, even one that is stuck."""
    if sys.platform == "linux":
        fcntl.fcntl(pipe, fcntl.F_SETOWN, -group)
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)


def _wait_for(pipe: IO[bytes], event: int, deadline: float | None) -> None:
    poll = select.poll()
    poll.register(pipe, event)
    if not poll.poll(None if deadline is None else 1000 * max(deadline - time.monotonic(), 0)):
        raise TimeoutError
