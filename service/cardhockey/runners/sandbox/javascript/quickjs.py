"""The only use of the package `quickjs-rs`: its two WebAssembly files, and how they are called.

One is the QuickJS engine, and the other strips TypeScript's types. They are private to the package,
which is why it is pinned. Its Python is never imported, because that links wasmtime's real WASI.
Here both run under a `Meter`, and are trusted no more than a bot is.
"""

import struct
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from importlib.metadata import distribution
from typing import Any, NamedTuple, Protocol

import wasmtime

from cardhockey.runners.sandbox import wasi
from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.machine import PAGE
from cardhockey.runners.sandbox.meter import BYTE_FUEL, CALL_FUEL, Meter

_OK, _UNCHANGED = 0, 1
_STRIP_TYPESCRIPT = 1 << 0 | 1 << 8
_STACK_BYTES = 1 << 20  # at the start of the memory. Past it is all that a snapshot needs
_BUFFER_BYTES = 16 << 10
_MAX_STRING = 1 << 16
_BOOT_FUEL, _BOOT_MB = 10**9, 16
_PARAMETERS = {
    "host_interrupt": 0,
    "host_call": 5,
    "host_module_load": 3,
    "host_module_normalize": 5,
}


class World(Protocol):
    """What the engine may ask of the host."""

    functions: Mapping[str, Callable[[str], str | bytes]]  # the globals that `Engine` defines

    def resolve(self, importer: str, specifier: str) -> str: ...
    def module(self, name: str) -> str: ...


class Uncaught(Exception):
    """The code threw."""


class _Snapshot(NamedTuple):
    heap: bytearray
    buffer: int
    fuel: int


class Engine:
    """Making one compiles both files, which takes a few seconds."""

    def __init__(self, engine: wasmtime.Engine, prelude: str, functions: list[str]) -> None:
        self.running: _Guest  # the one whose calls are being answered
        self._engine = engine
        with ThreadPoolExecutor() as threads:
            self._quickjs, self._oxc = threads.map(
                self._compile, ("_guest.wasm", "_transform.wasm")
            )
        self._linker = wasmtime.Linker(engine)
        for name in wasi.PARAMETERS:
            call = partial(self._system_call, name)
            self._linker.define_func(wasi.NAMESPACE, name, wasi.type_of(name), call, True)
        for name, count in _PARAMETERS.items():
            kind = wasmtime.FuncType([wasmtime.ValType.i32()] * count, [wasmtime.ValType.i32()])
            self._linker.define_func("env", name, kind, partial(self._host_call, name))
        self._snapshot = self._boot(prelude, functions)

    def start(self, meter: Meter, world: World) -> "Context":
        """A context in which the prelude has run. Copying one is quicker than making it."""
        heap, buffer, fuel = self._snapshot
        meter.charge(fuel)
        context = Context(self, meter, self._quickjs, world, buffer)
        missing = (_STACK_BYTES + len(heap) - context.size) // PAGE
        context.memory.grow(meter.store, missing)
        context.memory.write(meter.store, heap, _STACK_BYTES)
        return context

    def stripper(self, meter: Meter) -> "Stripper":
        return Stripper(self, meter, self._oxc)

    def instantiate(self, meter: Meter, module: wasmtime.Module) -> Any:
        return self._linker.instantiate(meter.store, module).exports(meter.store)

    def _boot(self, prelude: str, functions: list[str]) -> _Snapshot:
        meter = Meter(self._engine, _BOOT_MB, seed=0)
        meter.refuel(_BOOT_FUEL)
        with closing(meter.store):
            context = Context(self, meter, self._quickjs, None, 0)
            context.buffer = context.call("qjs_alloc", _BUFFER_BYTES)
            for name in functions:
                context.define(name)
            context.evaluate(prelude)
            heap = context.memory.read(meter.store, _STACK_BYTES)
            return _Snapshot(heap, context.buffer, meter.burned)

    def _compile(self, name: str) -> wasmtime.Module:
        path = distribution("quickjs-rs").locate_file(f"quickjs_rs/{name}")
        return wasmtime.Module.from_file(self._engine, str(path))

    def _system_call(self, name: str, caller: wasmtime.Caller, *arguments: int) -> int:
        return self.running.system.call(name, caller, *arguments)

    def _host_call(self, name: str, *arguments: int) -> int:
        if name == "host_interrupt":  # the engine asks unbidden, so this is free
            return 0
        self.running.meter.charge(CALL_FUEL)
        result: int = getattr(self.running, name)(*(each & 0xFFFF_FFFF for each in arguments))
        return result


class _Guest:
    """An instance of either file."""

    allocator: str

    def __init__(self, engine: Engine, meter: Meter, module: wasmtime.Module) -> None:
        self.meter = meter
        self._engine = engine
        self._exports = engine.instantiate(meter, module)
        self.system = wasi.System(meter, bytes)
        self.memory: wasmtime.Memory = self._exports["memory"]
        self.system.memory = self.memory

    @property
    def size(self) -> int:
        return self.memory.data_len(self.meter.store)

    def call(self, name: str, *arguments: int) -> int:
        self._engine.running = self
        return (self._exports[name](self.meter.store, *arguments) or 0) & 0xFFFF_FFFF

    def _copy_in(self, text: str | bytes) -> tuple[int, int]:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        self.meter.charge(BYTE_FUEL * len(data))
        if not (address := self.call(self.allocator, len(data))) and data:
            raise SandboxFault("out_of_memory", "It ran out of memory.")
        self.system.write(address, data)
        return address, len(data)

    def _text(self, address: int, size: int) -> str:
        self.meter.charge(BYTE_FUEL * size)
        return self.system.read(address, size).decode(errors="replace")


class Stripper(_Guest):
    allocator = "qjst_alloc"

    def strip(self, source: str) -> str:
        """JavaScript, laid out anew. Raises `SyntaxError`, which does not know its line."""
        name, text = self._copy_in("_"), self._copy_in(source)
        status = self.call("qjst_transform", *name, *text, _STRIP_TYPESCRIPT)
        self.call("qjst_free", *text)
        if status == _UNCHANGED:
            return source
        part = "result" if status == _OK else "error"
        result = self._text(self.call(f"qjst_{part}_ptr"), self.call(f"qjst_{part}_len"))
        self.call("qjst_result_free")
        if status != _OK:
            raise SyntaxError(result.partition(" in _: ")[2] or result)
        return result


class Context(_Guest):
    allocator = "qjs_alloc"

    def __init__(
        self, engine: Engine, meter: Meter, module: wasmtime.Module, world: Any, buffer: int
    ) -> None:
        super().__init__(engine, meter, module)
        self.buffer = buffer  # four bytes for a result's handle, and then room for a short script
        self._world: World = world

    @property
    def has_overflowed(self) -> bool:
        """The engine does not watch its stack, and runs off the start of the memory."""
        return bool(self._exports["__stack_pointer"].value(self.meter.store) < 4096)

    def define(self, name: str) -> None:
        """Make a global function, from a string to a string or bytes, that the `World` answers."""
        key = self._copy_in(name)
        self.call("set_prop", self.call("global_object"), *key, self.call("new_function", *key))

    def evaluate(self, script: str) -> str:
        """The script's value, which should be a string."""
        data = script.encode()
        if len(data) <= _BUFFER_BYTES - 4:
            self.system.write(self.buffer + 4, data)
            status = self.call("eval_code", self.buffer + 4, len(data), self.buffer)
        else:
            code = self._copy_in(script)
            status = self.call("eval_code", *code, self.buffer)
            self.call("qjs_free", *code)
        if status != _OK:
            raise Uncaught
        text = self._string(handle := self._handle_at(self.buffer))
        self.call("free_value", handle)
        return text

    def run_jobs(self) -> None:
        """Let every promise go as far as it can."""
        self.call("execute_pending_jobs")

    def host_call(self, name: int, size: int, this: int, count: int, arguments: int) -> int:
        argument = self._string(self._handle_at(arguments)) if count else ""
        value = self._world.functions[self._text(name, size)](argument)
        result = self._copy_in(value)
        if isinstance(value, str):
            handle = self.call("new_string", *result)
        elif self.call("new_uint8array", *result, self.buffer) == _OK:
            handle = self._handle_at(self.buffer)
        else:
            raise SandboxFault("out_of_memory", "It ran out of memory.")
        self.call("qjs_free", *result)
        return handle

    def host_module_normalize(self, base: int, size: int, name: int, length: int, out: int) -> int:
        names = self._text(base, size), self._text(name, length)
        return self._give(self._world.resolve(*names), out)

    def host_module_load(self, name: int, size: int, out: int) -> int:
        return self._give(self._world.module(self._text(name, size)), out)

    def _give(self, text: str, size_at: int) -> int:
        address, size = self._copy_in(text)
        self.system.put(size_at, "<I", size)
        return address

    def _handle_at(self, address: int) -> int:
        return int(struct.unpack("<i", self.system.read(address, 4))[0])

    def _string(self, handle: int) -> str:
        if self.call("get_string", handle) != _OK:
            return ""
        return self._text(self.call("qjs_last_ptr"), min(self.call("qjs_last_len"), _MAX_STRING))
