"""How much memory this machine, or the container that this is in, has to give."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# By a hierarchy's controllers: where it is mounted, and the file that holds a group's limit.
_LIMITS = {"": ("", "memory.max"), "memory": ("memory", "memory.limit_in_bytes")}


def memory_mb(root: Path = Path("/")) -> int:
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([physical, *_limits(root)]) >> 20


def _limits(root: Path) -> Iterator[int]:
    """Of this process's control groups, and of those that they are in."""
    groups: list[str] = []
    with suppress(OSError):
        groups = (root / "proc/self/cgroup").read_text(errors="replace").splitlines()
    for _, controllers, path in (line.split(":", 2) for line in groups):
        if controllers in _LIMITS:
            mount, name = _LIMITS[controllers]
            own = Path(path.lstrip("/"))
            for group in (own, *own.parents):
                with suppress(OSError, ValueError):  # no limit is written as "max"
                    yield int((root / "sys/fs/cgroup" / mount / group / name).read_text())
