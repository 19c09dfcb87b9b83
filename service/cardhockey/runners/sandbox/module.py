"""WASI modules, as the host runs them: ordinary programs that speak the line protocol."""

import re
import threading
from functools import partial
from itertools import count
from queue import SimpleQueue

import wasmtime

from cardhockey.runners.inspection import shorten
from cardhockey.runners.sandbox import wasi
from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.meter import Instance, Meter, raise_if_machine_error

_MAX_IMPORTS = 100  # WASI has 46 functions
_HEADER_BYTES = 8
# By a section's id. Each instance has its own copy of these, outside the memory that its budget
# limits, and up to 16 times as large.
_SECTION_KB = {6: ("globals", 64), 7: ("exports", 256), 9: ("tables' elements", 256)}


def compile_module(engine: wasmtime.Engine, binary: bytes) -> wasmtime.Module:
    """Never ask for a module's value types: wasmtime's C API aborts on some, such as `v128`."""
    try:
        wasmtime.Module.validate(engine, binary)
        _check_sections(binary)
        module = wasmtime.Module(engine, binary)
    except wasmtime.WasmtimeError as error:
        raise_if_machine_error(error)
        raise _bad(
            f"It is not a valid WebAssembly module: {' '.join(str(error).split())}"
        ) from None
    if len(module.imports) > _MAX_IMPORTS:
        raise _bad(f"It has more than {_MAX_IMPORTS} imports.")
    for item in module.imports:
        if item.module != wasi.NAMESPACE or item.name not in wasi.PARAMETERS:
            raise _not_wasi(f"{item.module}.{item.name}")
    exports = {item.name: item.type for item in module.exports if item.name in ("_start", "memory")}
    start, memory = exports.get("_start"), exports.get("memory")
    is_main = isinstance(start, wasmtime.FuncType) and not (start.params or start.results)
    if not (is_main and isinstance(memory, wasmtime.MemoryType)):
        raise _bad("It must export _start and memory. Build a program with a main, not a library.")
    return module


class ModuleInstance(Instance):
    """The program has a thread, in which it waits for input. Only one thread runs at a time."""

    def __init__(self, meter: Meter, module: wasmtime.Module) -> None:
        super().__init__(meter)
        self._module = module
        self._system = wasi.System(meter, self._next_line)
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()
        self._pauses: SimpleQueue[None] = SimpleQueue()
        self._end: SandboxFault | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def load(self) -> None:
        self._thread.start()
        self._wait()
        if self._end:
            raise self._end

    def ask(self, turn: str) -> str:
        if not self._end:
            self._lines.put(turn.encode() + b"\n")
            self._wait()
        answer, self._system.stdout = self._system.stdout.decode(errors="replace"), b""
        if self._end and not (self._end.kind == "exit" and answer.strip()):
            raise self._end
        return answer

    def close(self) -> None:
        if self._thread.is_alive():
            self._lines.put(None)
            self._thread.join()
        super().close()

    def _wait(self) -> None:
        self._pauses.get()
        if self._system.memory:
            self.memory = self._system.memory.data_len(self.meter.store)

    def _next_line(self) -> bytes:
        self._pauses.put(None)
        if (line := self._lines.get()) is None:
            raise wasi.exited(0)
        return line

    def _run(self) -> None:
        store, call = self.meter.store, self._system.call
        try:
            imports = [
                wasmtime.Func(store, wasi.type_of(name), partial(call, name), access_caller=True)
                for name in (item.name or "" for item in self._module.imports)
            ]
            exports = wasmtime.Instance(store, self._module, imports).exports(store)
            start, memory = exports["_start"], exports["memory"]
            assert isinstance(start, wasmtime.Func)
            assert isinstance(memory, wasmtime.Memory)
            self._system.memory = memory
            start(store)
            self._end = wasi.exited(0)
        except Exception as error:
            mistyped = re.match(r"incompatible import type for `(\w+)::(\w+)`", str(error))
            self._end = (
                _not_wasi(f"{mistyped[1]}.{mistyped[2]} with another type")
                if mistyped
                else self.meter.explain(error)
            )
        self._pauses.put(None)


def _check_sections(binary: bytes) -> None:
    """The module is valid, so each section is an id, a size in LEB128, and that many bytes."""
    at = _HEADER_BYTES
    while at < len(binary):
        section, size = binary[at], 0
        for shift in count(0, 7):
            at += 1
            size |= (binary[at] & 0x7F) << shift
            if binary[at] < 0x80:
                break
        at += 1 + size
        if (limit := _SECTION_KB.get(section)) and size > limit[1] << 10:
            raise _bad(f"Its {limit[0]} take more than {limit[1]} KB of the file.")


def _not_wasi(name: str) -> SandboxFault:
    return _bad(
        f"It imports {name}, which is not a function of WASI preview 1. Build it for wasm32-wasip1."
    )


def _bad(detail: str) -> SandboxFault:
    return SandboxFault("bad_module", shorten(detail))
