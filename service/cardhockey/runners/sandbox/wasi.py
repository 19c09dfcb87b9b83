"""As much of WASI preview 1 as a program needs to read and write lines. It reaches nothing real."""

import struct
from collections.abc import Callable
from functools import cache
from typing import NoReturn

import wasmtime

from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.meter import BYTE_FUEL, CALL_FUEL, EPOCH_NANOSECONDS, Meter

NAMESPACE = "wasi_snapshot_preview1"
MAX_ANSWER = 4_096

_OK, _EBADF, _EINVAL, _ENOSYS, _ESPIPE = 0, 8, 28, 52, 70
_STDIN, _STDOUT, _STDERR = range(3)
_REALTIME = _CLOCK_EVENT = 0
_ABSOLUTE = 1
_CHARACTER_DEVICE = 2
_READ_AND_WRITE = 1 << 1 | 1 << 6
_ITEM_FUEL = 100_000  # for each buffer or subscription in a call
_MAX_BUFFERS = 64  # a short write tells the program to send the rest again
_NAME = b"bot\0"

# The parameters of each function of WASI preview 1: i is 32 bits, and I is 64.
_ANSWERED = """
    args_get:ii args_sizes_get:ii clock_res_get:ii clock_time_get:iIi environ_get:ii
    environ_sizes_get:ii fd_fdstat_get:ii fd_pread:iiiIi fd_pwrite:iiiIi fd_read:iiii fd_seek:iIii
    fd_tell:ii fd_write:iiii poll_oneoff:iiii proc_exit:i random_get:ii sched_yield:
"""
_REFUSED = """
    fd_advise:iIIi fd_allocate:iII fd_close:i fd_datasync:i fd_fdstat_set_flags:ii
    fd_fdstat_set_rights:iII fd_filestat_get:ii fd_filestat_set_size:iI fd_filestat_set_times:iIIi
    fd_prestat_dir_name:iii fd_prestat_get:ii fd_readdir:iiiIi
    fd_renumber:ii fd_sync:i path_create_directory:iii path_filestat_get:iiiii
    path_filestat_set_times:iiiiIIi path_link:iiiiiii path_open:iiiiiIIii path_readlink:iiiiii
    path_remove_directory:iii path_rename:iiiiii path_symlink:iiiii path_unlink_file:iii
    proc_raise:i sock_accept:iii sock_recv:iiiiii sock_send:iiiii sock_shutdown:ii
"""
PARAMETERS = dict(each.split(":") for each in (_ANSWERED + _REFUSED).split())
_METHODS = {each.partition(":")[0] for each in _ANSWERED.split()}


@cache
def type_of(name: str) -> wasmtime.FuncType:
    kinds = {"i": wasmtime.ValType.i32(), "I": wasmtime.ValType.i64()}
    results = [] if name == "proc_exit" else [kinds["i"]]
    return wasmtime.FuncType([kinds[letter] for letter in PARAMETERS[name]], results)


class System:
    """The world as one instance sees it. The methods have the names and parameters of WASI's."""

    def __init__(self, meter: Meter, next_line: Callable[[], bytes]) -> None:
        self.memory: wasmtime.Memory | None = None
        self.stdout = b""
        self._stdin = b""
        self._meter = meter
        self._next_line = next_line

    def call(self, name: str, caller: wasmtime.Caller, *arguments: int) -> int:
        self._meter.charge(CALL_FUEL)
        if self.memory is None and isinstance(memory := caller.get("memory"), wasmtime.Memory):
            self.memory = memory
        if name not in _METHODS:
            return _EBADF if name.startswith(("fd_", "path_", "sock_")) else _ENOSYS
        errno: int = getattr(self, name)(*(argument & 0xFFFF_FFFF for argument in arguments))
        return errno

    def args_sizes_get(self, count: int, size: int) -> int:
        self.put(count, "<I", 1)
        return self.put(size, "<I", len(_NAME))

    def args_get(self, pointers: int, text: int) -> int:
        self.write(text, _NAME)
        return self.put(pointers, "<I", text)

    def environ_sizes_get(self, count: int, size: int) -> int:
        self.put(count, "<I", 0)
        return self.put(size, "<I", 0)

    def environ_get(self, pointers: int, text: int) -> int:
        return _OK

    def clock_res_get(self, clock: int, result: int) -> int:
        return self.put(result, "<Q", 1)

    def clock_time_get(self, clock: int, precision: int, result: int) -> int:
        return self.put(result, "<Q", self._now(clock))

    def random_get(self, buffer: int, size: int) -> int:
        self._check(buffer, size)
        self._meter.charge(3 * BYTE_FUEL * size)
        self.write(buffer, self._meter.random.randbytes(size))
        return _OK

    def sched_yield(self) -> int:
        return _OK

    def proc_exit(self, status: int) -> NoReturn:
        raise exited(status)

    def fd_fdstat_get(self, fd: int, result: int) -> int:
        if fd > _STDERR:
            return _EBADF
        return self.put(result, "<B7xQQ", _CHARACTER_DEVICE, _READ_AND_WRITE, 0)

    def fd_seek(self, fd: int, *rest: int) -> int:
        """A stream has no positions. Told so, a library goes on to read or write in order."""
        return _EBADF if fd > _STDERR else _ESPIPE

    fd_pread = fd_pwrite = fd_tell = fd_seek

    def fd_read(self, fd: int, buffers: int, count: int, result: int) -> int:
        if fd != _STDIN:
            return _EBADF
        unread = self._stdin = self._stdin or self._next_line()
        for address, size in self._items(buffers, count, "<II"):
            self.write(address, self._stdin[:size])
            self._stdin = self._stdin[size:]
        return self.put(result, "<I", len(unread) - len(self._stdin))

    def fd_write(self, fd: int, buffers: int, count: int, result: int) -> int:
        if fd not in (_STDOUT, _STDERR):
            return _EBADF
        parts = self._items(buffers, min(count, _MAX_BUFFERS), "<II")
        # No more is copied than can be kept.
        data = b"".join(self.read(address, min(size, 4 * MAX_ANSWER)) for address, size in parts)
        if fd == _STDOUT:
            self.stdout = (self.stdout + data)[:MAX_ANSWER]
        else:
            self._meter.log(data.decode(errors="replace"))
        return self.put(result, "<I", min(sum(size for _, size in parts), 0x7FFF_FFFF))

    def poll_oneoff(self, subscriptions: int, events: int, count: int, result: int) -> int:
        """Streams are always ready. Otherwise the first timer fires, at the cost of its fuel."""
        waits = []
        for tag, kind, clock, time, flags in self._items(subscriptions, count, "<QB7xI4xQ8xH6x"):
            wait = time - self._now(clock) if flags & _ABSOLUTE else time
            waits.append((max(wait, 0) if kind == _CLOCK_EVENT else 0, tag, kind))
        if not waits:
            return _EINVAL
        shortest = min(waits)[0]
        self._meter.sleep(shortest / 10**9)
        fired = [struct.pack("<Q2xB21x", tag, kind) for at, tag, kind in waits if at == shortest]
        self.write(events, b"".join(fired))
        return self.put(result, "<I", len(fired))

    def _now(self, clock: int) -> int:
        return self._meter.nanoseconds() + (EPOCH_NANOSECONDS if clock == _REALTIME else 0)

    def _items(self, address: int, count: int, layout: str) -> list[tuple[int, ...]]:
        self._meter.charge(_ITEM_FUEL * count)
        return list(struct.iter_unpack(layout, self.read(address, count * struct.calcsize(layout))))

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._check(address, size).read(self._meter.store, address, address + size))

    def write(self, address: int, data: bytes) -> None:
        if data:
            self._check(address, len(data)).write(self._meter.store, data, address)

    def put(self, address: int, layout: str, *values: int) -> int:
        self.write(address, struct.pack(layout, *values))
        return _OK

    def _check(self, address: int, size: int) -> wasmtime.Memory:
        if self.memory is None or address + size > self.memory.data_len(self._meter.store):
            raise SandboxFault("trap", "It gave WASI an address outside its memory.")
        return self.memory


def exited(status: int) -> SandboxFault:
    return SandboxFault("exit", f"It exited with status {status}. It must keep reading turns.")
