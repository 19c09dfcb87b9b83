"""Calling the loops in `kernels.wat`, which says what the arguments of each are."""

import atexit
import struct
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

if sys.platform == "wasi":
    import sandbox_native

SOURCE = Path(__file__).with_name("kernels.wat")

PRODUCT, MAP, FOLD, COPY, WIDEN = range(5)
# What MAP and FOLD can apply.
ADD, SUBTRACT, MULTIPLY, DIVIDE, MAX, MIN = range(6)
RELU, FLOOR, SQRT, EXP, LOG, SIGMOID, TANH, ERF = range(6, 14)

_CALL_BYTES = 32
_PAGE = 65_536


@cache
def runner() -> Callable[..., None]:
    """A function of a kernel, the array to write to, and further arrays and integers."""
    if sys.platform == "wasi":
        return sandbox_native.run_kernel
    atexit.register(runner.cache_clear)  # any later, and wasmtime may fail to free it, and say so
    return _Machine().run


class _Machine:
    """Outside the sandbox the kernels have a memory of their own, to which arrays are copied."""

    def __init__(self) -> None:
        import wasmtime

        config = wasmtime.Config()
        config.cranelift_nan_canonicalization = True  # as in the sandbox
        config.parallel_compilation = False  # a process that has threads cannot be forked
        store = self._store = wasmtime.Store(wasmtime.Engine(config))
        self._memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(1, None)))
        module = wasmtime.Module(store.engine, SOURCE.read_text(encoding="utf-8"))
        exports = wasmtime.Instance(store, module, [self._memory]).exports(store)
        self._run_kernel: Any = exports["run_kernel"]
        self._bytes = memoryview(b"")
        self._lock = threading.Lock()

    def run(self, kernel: int, out: memoryview, *arguments: memoryview | int) -> None:
        with self._lock:
            words, end = [kernel], _CALL_BYTES
            for argument in (out, *arguments):
                if isinstance(argument, int):
                    words.append(argument)
                else:
                    words.append(end)
                    end = self._write(end, argument)
            struct.pack_into(f"<{len(words)}I", self._bytes, 0, *words)
            self._run_kernel(self._store, 0)
            out.cast("B")[:] = self._bytes[_CALL_BYTES : _CALL_BYTES + out.nbytes]

    def _write(self, start: int, array: memoryview) -> int:
        end = start + array.nbytes
        if end > len(self._bytes):
            self._memory.grow(self._store, (end - len(self._bytes)) // _PAGE + 1)
            self._bytes = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
        self._bytes[start:end] = array.cast("B")
        return end
