"""One thread waits for data on all the sockets of a process.

For each socket's own thread to wait would cost every message a timer, a switch of threads, a read
that finds nothing and two changes to the kernel's list of sockets.
"""

import os
import selectors
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

_arriving: deque[tuple[int, Callable[[], bool], threading.Event]] = deque()
_started = threading.Lock()
_bell, _bell_push = os.pipe()
os.set_blocking(_bell_push, False)


def watch(descriptor: int, read: Callable[[], bool]) -> threading.Event:
    """Call `read`, which must not block or raise, whenever there is data, until it returns false.

    The event is then set, and until then the descriptor must stay open.
    """
    _arriving.append((descriptor, read, unwatched := threading.Event()))
    with suppress(BlockingIOError):  # it is ringing already
        os.write(_bell_push, b"\0")
    if _started.acquire(blocking=False):
        threading.Thread(target=_keep_watch, name="sockets", daemon=True).start()
    return unwatched


def _keep_watch() -> None:
    def admit() -> bool:
        os.read(_bell, 4096)
        while _arriving:
            descriptor, *watcher = _arriving.popleft()
            selector.register(descriptor, selectors.EVENT_READ, watcher)
        return True

    selector = selectors.DefaultSelector()
    selector.register(_bell, selectors.EVENT_READ, (admit, None))
    while True:
        for key, _ in selector.select():
            read, unwatched = key.data
            if not read():
                selector.unregister(key.fd)
                unwatched.set()
