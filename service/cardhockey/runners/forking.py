"""A copy of this process, with as much of `subprocess.Popen` as `Process` needs. For Linux."""

import multiprocessing
import multiprocessing.connection  # now, before a bot's own modules can stand in for what they need
import multiprocessing.popen_fork
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import IO, TypeAlias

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
