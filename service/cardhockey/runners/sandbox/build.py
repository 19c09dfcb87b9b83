"""The one-time build of the Python that bots run on, and the cache that keeps it.

The file's name depends on what goes into it and on the processor's features, so machines can share
the folder. It ends with a checksum. A build that is missing or damaged is made again, even while
the service runs, and no bot's move depends on the damage. Each build removes any older one that has
not been read for 30 days.
"""

import fcntl
import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from select import select
from threading import Event
from typing import IO

GUEST = Path(__file__).with_name("guest")

_PACKAGE = Path(__file__).parents[2]
_TOOLS = ("wasmtime", "componentize-py")
_IN_GUEST = (
    "__init__.py",
    "text.py",
    "engine/**/*.py",
    "bots/__init__.py",
    "bots/base.py",
    "bots/model/**/*.py",
    "bots/model/kernels.wat",
    "bots/randomness.py",
    "bots/simple.py",
    "training/__init__.py",
    "training/encoding.py",
    "runners/inspection.py",
    "runners/sandbox/turns.py",
    "runners/sandbox/guest/*",
)
_CPU_INFO = Path("/proc/cpuinfo")
_PORTABLE = "portable"
_CRC_RESIDUE = 0x2144DF1C  # the CRC-32 of any bytes that end with their own
_UNUSED_SECONDS = 30 * 24 * 3600
_POLL_SECONDS = 0.2
_BUILDER = (sys.executable, "-Pm", f"{__package__}.builder")
_PROBE = "from cardhockey.runners.sandbox.machine import probe; probe()"


class SandboxUnavailable(Exception):
    """The sandbox cannot run here, or failed. No bot is to blame."""


@cache
def why_unavailable() -> str | None:
    """Why wasmtime cannot run on this machine, or None if it can. Asks a child process once."""
    for tool in (*_TOOLS, "quickjs-rs"):
        try:
            version(tool)
        except PackageNotFoundError:
            system = f"{platform.system()} on {platform.machine()}"
            return f"The sandbox needs the package {tool}, which is not installed ({system})."
    for _ in range(3):  # the answer is kept, so it must not be that of a child that was killed
        probe = subprocess.run([sys.executable, "-Pc", _PROBE], capture_output=True, text=True)
        if not probe.returncode:
            return None
    cause = probe.stderr.strip().rpartition("\n")[2] or f"status {probe.returncode}"
    return f"wasmtime cannot run on this machine: {cause}"


def guest_path(folder: Path | None = None) -> Path:
    """Where the build for this release and this machine is, or will be."""
    own, portable = _path(folder, _processor()), _path(folder, _PORTABLE)
    return portable if _is_whole(portable) and not _is_whole(own) else own


def is_built(folder: Path | None = None) -> bool:
    """A build that is damaged counts as missing."""
    return _is_whole(guest_path(folder))


def stamp(path: Path) -> tuple[int, ...] | None:
    """What changes whenever the file does."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def forget_checks() -> None:
    """Have the build read again. A failing disk can change a file and not its stamp."""
    _matches_checksum.cache_clear()


def save(compiled: bytes | bytearray, target: Path) -> None:
    """Write a build with a checksum at its end. wasmtime has none, and runs whatever it finds."""
    with Path("compiled").open("wb") as file:
        file.write(compiled)
        file.write(zlib.crc32(compiled).to_bytes(4, "little"))
        file.flush()
        os.fsync(file.fileno())
    Path("compiled").replace(target)


def build(
    folder: Path | None = None,
    progress: Callable[[str], object] = lambda _: None,
    cancelled: Event | None = None,
    *,
    portable: bool = False,
) -> Path:
    """Build the guest unless the cache has it whole. Many processes may call this at once.

    A `portable` build is for a container's image, and runs on any processor of this architecture.
    """
    target = _path(folder, _PORTABLE) if portable else guest_path(folder)
    if _is_whole(target):
        return target
    if reason := why_unavailable():
        raise SandboxUnavailable(reason)
    cancelled = cancelled or Event()
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with target.with_name("lock").open("w") as lock:
            _wait_for(lock, progress, cancelled)
            if not _is_whole(target):
                if target.exists():
                    progress("The sandbox's build is damaged, so it is made again")
                _run_builder(target, lock, progress, cancelled, portable)
                _remove_unused(target.parent)
    except OSError as error:
        raise SandboxUnavailable(
            f"The sandbox cannot be built in {target.parent}: {error.strerror}."
        ) from None
    progress("The sandbox is ready")
    return target


def guest_sources() -> dict[str, bytes]:
    """The files of this package that go into the guest."""
    paths = sorted(path for glob in _IN_GUEST for path in _PACKAGE.glob(glob) if path.is_file())
    # Left empty, because on this side of the wall they may import what the guest lacks.
    packages = {
        "cardhockey/runners/__init__.py": b"",
        "cardhockey/runners/sandbox/__init__.py": b"",
    }
    return packages | {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes().replace(b"\r\n", b"\n")
        for path in paths
    }


def _path(folder: Path | None, processor: str) -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = folder or caches / "cardhockey" / "sandbox"
    return folder.absolute() / f"python-{_key()}-{processor}.cwasm"


def _is_whole(path: Path) -> bool:
    try:
        return _matches_checksum(path, stamp(path))
    except OSError:
        return False


@lru_cache(maxsize=8)
def _matches_checksum(path: Path, _stamp: object) -> bool:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
        return checksum == _CRC_RESIDUE and file.tell() > 4


@cache
def _processor() -> str:
    """A digest of this processor's features, since the compiler makes use of all that it finds."""
    if sys.platform == "darwin":
        asked = ["/usr/sbin/sysctl", "hw.optional"]
        features = subprocess.run(asked, capture_output=True, text=True).stdout.splitlines()
    else:
        text = _CPU_INFO.read_text() if _CPU_INFO.exists() else ""
        features = " ".join(re.findall(r"^(?:flags|Features|isa)\s*:(.*)", text, re.M)).split()
    return hashlib.sha256(repr(sorted(set(features))).encode()).hexdigest()[:8]


@cache
def _key() -> str:
    recipe = [Path(__file__).with_name(name).read_bytes() for name in ("builder.py", "machine.py")]
    inputs: list[object] = [guest_sources(), recipe, sys.platform, platform.machine()]
    with suppress(PackageNotFoundError):
        inputs += map(version, _TOOLS)
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]


def _stop_if(cancelled: Event) -> None:
    if cancelled.is_set():
        raise SandboxUnavailable("The build was cancelled.")


def _wait_for(lock: IO[str], progress: Callable[[str], object], cancelled: Event) -> None:
    # Polled, because a blocking call would stop every greenlet of a server.
    waiting = False
    while True:
        with suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if not waiting:
            progress("Waiting for another process that is building the sandbox")
        waiting = True
        time.sleep(_POLL_SECONDS)
        _stop_if(cancelled)


def _run_builder(
    target: Path, lock: IO[str], progress: Callable[[str], object], cancelled: Event, portable: bool
) -> None:
    work = target.with_name("work")
    shutil.rmtree(work, ignore_errors=True)  # left by a build that was killed
    work.mkdir()
    errors = work / "errors"
    with (
        errors.open("w") as stderr,
        subprocess.Popen(
            [*_BUILDER, str(target), *(["--portable"] if portable else [])],
            cwd=work,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            bufsize=0,
            pass_fds=[lock.fileno()],  # if this process is killed, the builder keeps others out
            start_new_session=True,
        ) as builder,
    ):
        try:
            assert builder.stdout
            while True:
                _stop_if(cancelled)
                if select([builder.stdout], [], [], _POLL_SECONDS)[0]:
                    if not (line := builder.stdout.readline()):
                        break
                    progress(line.decode().strip())
        except BaseException:
            os.killpg(builder.pid, signal.SIGKILL)
            raise
    if builder.returncode:
        cause = errors.read_text(errors="replace")[-4000:] or f"status {builder.returncode}"
        raise SandboxUnavailable(f"The sandbox could not be built:\n{cause}")
    shutil.rmtree(work)


def _remove_unused(folder: Path) -> None:
    for path in folder.glob("python-*.cwasm"):
        if time.time() - max(path.stat().st_atime, path.stat().st_mtime) > _UNUSED_SECONDS:
            path.unlink()
