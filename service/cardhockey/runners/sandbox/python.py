"""Python bots, as the host runs them: each in a fresh copy of the guest that `build.py` made."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn, get_args

import orjson
import wasmtime
from wasmtime import component

from cardhockey.runners.inspection import shorten
from cardhockey.runners.sandbox.budget import FaultKind, SandboxFault
from cardhockey.runners.sandbox.machine import PAGE
from cardhockey.runners.sandbox.meter import (
    BYTE_FUEL,
    CALL_FUEL,
    EPOCH_NANOSECONDS,
    Instance,
    Meter,
)

_RANDOM_BYTE_FUEL = 10_000  # the binding converts a list item by item
_PART = 1 << 18  # of a file. Each is copied several times, which is quickest in the cache
_MAX_REPLY = 65_536  # once the bot has run, and could have forged it
_FAULT_KINDS = get_args(FaultKind)
_NONSENSE = "It interfered with the program that runs it."


class PythonProgram(NamedTuple):
    main: str
    files: Mapping[str, str]  # base64
    code: dict[str, str]  # each source file, compiled


class Interpreter:
    """The guest, linked to these few functions. wasmtime's own WASI is never linked."""

    def __init__(self, engine: wasmtime.Engine, path: Path) -> None:
        self.running: PythonInstance  # the one whose calls are being answered
        try:
            self.guest = component.Component.deserialize_file(engine, str(path))
        except wasmtime.WasmtimeError as error:
            raise RuntimeError(f"Delete {path} to have it built again: {error}") from None
        self.linker = component.Linker(engine)
        with self.linker.root() as root:
            for name, item in self.guest.type.imports(engine).items():
                if isinstance(interface := item.ty, component.ComponentInstanceType):
                    with root.add_instance(name) as inside:
                        for member, each in interface.exports(engine).items():
                            self._define(inside, member, each.ty, name.partition("@")[0])
                else:
                    self._define(root, name, interface, "")

    def _define(self, linker: Any, name: str, kind: object, interface: str) -> None:
        def call(store: object, *arguments: Any) -> Any:
            self.running.meter.charge(CALL_FUEL)
            if (interface, name) not in _IMPORTS:
                _deny(interface)
            return _IMPORTS[interface, name](self.running, *arguments)

        if isinstance(kind, component.FuncType):
            linker.add_func(name, call)
        elif isinstance(kind, component.ResourceType):  # such as a socket. None is ever made
            linker.add_resource(name, component.ResourceType.host(0), lambda store, handle: None)


class PythonInstance(Instance):
    def __init__(self, meter: Meter, interpreter: Interpreter, program: PythonProgram) -> None:
        super().__init__(meter)
        self.program = program
        self._interpreter = interpreter
        self._functions: dict[str, Any] = {}

    def precompile(self) -> None:
        """Compile the program's source once, instead of in every instance. None of it is run."""
        for name in self.program.files:
            if name.endswith(".py"):
                self.program.code[name] = self._call("precompile", name)["code"]

    def load(self) -> None:
        main, files, _ = self.program
        sizes = {name: len(text) // 4 * 3 - text[-2:].count("=") for name, text in files.items()}
        self._call("load", json.dumps([main, sizes]))

    def ask(self, turn: str) -> str:
        move = self._call("choose", turn).get("move")
        if type(move) is not int or abs(move) > 1000:
            raise SandboxFault("trap", _NONSENSE)
        return str(move)

    def _call(self, name: str, argument: str) -> dict[str, Any]:
        self._interpreter.running = self
        try:
            text = self._function(name)(self.meter.store, argument)
        except (wasmtime.WasmtimeError, SandboxFault, ValueError) as error:
            raise self.meter.explain(error) from None
        if name != "precompile" and len(text) > _MAX_REPLY:
            raise SandboxFault("trap", _NONSENSE)
        try:
            reply: dict[str, Any] = orjson.loads(text)
            self.memory = min(int(reply.get("pages", 0)), 1 << 16) * PAGE
        except (ValueError, TypeError, AttributeError, OverflowError):
            raise SandboxFault("trap", _NONSENSE) from None
        if reply.get("fault") in _FAULT_KINDS:
            raise SandboxFault(reply["fault"], shorten(str(reply.get("detail"))))
        return reply

    def _function(self, name: str) -> Any:
        if not self._functions:
            store, interpreter = self.meter.store, self._interpreter
            made = interpreter.linker.instantiate(store, interpreter.guest)
            for each in ("precompile", "load", "choose"):
                self._functions[each] = made.get_func(store, each)
        return self._functions[name]


def _deny(interface: str) -> NoReturn:
    if interface.startswith("wasi:sockets"):
        raise SandboxFault("trap", "It tried to use the network, and the sandbox has none.")
    raise SandboxFault("trap", f"It tried to use {interface}, which the sandbox does not have.")


def _exit(bot: PythonInstance, status: object) -> NoReturn:
    raise SandboxFault("exit", "It ended its own process.")


def _copied(bot: PythonInstance, text: str) -> str:
    bot.meter.charge(BYTE_FUEL * len(text))
    return text


def _read_file(bot: PythonInstance, name: str, part: int) -> str:
    return _copied(bot, bot.program.files.get(name, "")[part * _PART : (part + 1) * _PART])


def _date(bot: PythonInstance) -> SimpleNamespace:
    seconds, nanoseconds = divmod(EPOCH_NANOSECONDS + bot.meter.nanoseconds(), 10**9)
    return SimpleNamespace(seconds=seconds, nanoseconds=nanoseconds)


def _random_bytes(bot: PythonInstance, count: int) -> bytes:
    bot.meter.charge(_RANDOM_BYTE_FUEL * count)
    return bot.meter.random.randbytes(count)


_IMPORTS: Mapping[tuple[str, str], Callable[..., Any]] = {
    ("", "read-file"): _read_file,
    ("", "read-code"): lambda bot, name: _copied(bot, bot.program.code.get(name, "")),
    ("", "log"): lambda bot, text: bot.meter.log(_copied(bot, text)),
    ("", "sleep"): lambda bot, seconds: bot.meter.sleep(seconds),
    ("wasi:cli/environment", "get-arguments"): lambda bot: [],
    ("wasi:cli/environment", "get-environment"): lambda bot: [],
    ("wasi:cli/exit", "exit"): _exit,
    ("wasi:clocks/monotonic-clock", "now"): lambda bot: bot.meter.nanoseconds(),
    ("wasi:clocks/monotonic-clock", "resolution"): lambda bot: 1,
    ("wasi:clocks/wall-clock", "now"): _date,
    ("wasi:clocks/wall-clock", "resolution"): lambda bot: SimpleNamespace(seconds=0, nanoseconds=1),
    ("wasi:filesystem/preopens", "get-directories"): lambda bot: [],
    ("wasi:random/random", "get-random-bytes"): _random_bytes,
}
