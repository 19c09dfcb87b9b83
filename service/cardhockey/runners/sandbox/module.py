"""WASI modules, as the host runs them: ordinary programs that speak the line protocol."""

import threading
from functools import partial
from queue import SimpleQueue

import wasmtime

from cardhockey.runners.inspection import shorten
from cardhockey.runners.sandbox import wasi
from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.instance import Instance
from cardhockey.runners.sandbox.meter import Meter

_MAX_IMPORTS = 100  # WASI has 46 functions


def compile_module(engine: wasmtime.Engine, binary: bytes) -> wasmtime.Module:
    try:
        wasmtime.Module.validate(engine, binary)
        module = wasmtime.Module(engine, binary)
    except wasmtime.WasmtimeError as error:
        raise _bad(
            f"It is not a valid WebAssembly module: {' '.join(str(error).split())}"
        ) from None
    if len(module.imports) > _MAX_IMPORTS:
        raise _bad(f"It has more than {_MAX_IMPORTS} imports.")
    for item in module.imports:
        if not _is_wasi(item):
            raise _bad(
                f"It imports {item.module}.{item.name}, which is not a function of WASI preview 1."
                " Build it for wasm32-wasip1."
            )
    exports = {item.name: type(item.type) for item in module.exports}
    if (exports.get("_start"), exports.get("memory")) != (wasmtime.FuncType, wasmtime.MemoryType):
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
        store = self.meter.store
        try:
            imports = [
                wasmtime.Func(store, item.type, self._function(item), access_caller=True)
                for item in self._module.imports
                if isinstance(item.type, wasmtime.FuncType)
            ]
            exports = wasmtime.Instance(store, self._module, imports).exports(store)
            start, memory = exports["_start"], exports["memory"]
            assert isinstance(start, wasmtime.Func)
            assert isinstance(memory, wasmtime.Memory)
            self._system.memory = memory
            start(store)
            self._end = wasi.exited(0)
        except Exception as error:
            self._end = self.meter.explain(error)
        finally:
            self._pauses.put(None)

    def _function(self, item: wasmtime.ImportType) -> "partial[int]":
        return partial(self._system.call, item.name or "")


def _is_wasi(item: wasmtime.ImportType) -> bool:
    if item.module != wasi.NAMESPACE or not isinstance(kind := item.type, wasmtime.FuncType):
        return False
    parameters = [str(each) for each in kind.params]
    return (
        set(parameters) <= {"i32", "i64"}
        and len(parameters) == wasi.CALLS.get(item.name or "", len(parameters))
        and [str(each) for each in kind.results] == ([] if item.name == "proc_exit" else ["i32"])
    )


def _bad(detail: str) -> SandboxFault:
    return SandboxFault("bad_module", shorten(detail))
