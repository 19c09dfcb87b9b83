"""Stops a supervisor's children when its standard input ends.

The supervisor holds the other end, so that happens however the supervisor goes, SIGKILL included.
A line `PID STAGE SECONDS` names a child's process group, and a line `PID` says that it is gone.
The argument is a scratch folder to remove afterwards.
"""

import os
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path


def signal_group(pid: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
        os.killpg(pid, number)


def _is_running(pid: int) -> bool:
    with suppress(OSError):  # an orphan that nobody reaps would still answer a signal
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2][:1] != b"Z"
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True


def _stop(patience: dict[int, float]) -> None:
    began = time.monotonic()
    for pid in patience:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
    while patience:
        time.sleep(0.01)
        for pid, seconds in list(patience.items()):
            if not _is_running(pid) or time.monotonic() - began > seconds:
                signal_group(pid, signal.SIGKILL)
                del patience[pid]


def main(scratch: str) -> None:
    children: dict[int, tuple[int, float]] = {}
    for line in sys.stdin:
        match line.split():
            case [pid, stage, seconds]:
                children[int(pid)] = int(stage), float(seconds)
            case [pid]:
                children.pop(int(pid), None)
    for now in sorted({stage for stage, _ in children.values()}):
        _stop({pid: seconds for pid, (stage, seconds) in children.items() if stage == now})
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1])
