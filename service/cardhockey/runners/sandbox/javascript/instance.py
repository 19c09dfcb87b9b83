"""One seat of a JavaScript bot. `prelude.js` is the other side of each call here."""

import json
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path

import wasmtime

from cardhockey.runners.inspection import shorten
from cardhockey.runners.sandbox.budget import MAX_OUTPUT, FaultKind, SandboxFault
from cardhockey.runners.sandbox.javascript.program import JavaScriptProgram
from cardhockey.runners.sandbox.javascript.quickjs import Context, Engine, Stripper, Uncaught
from cardhockey.runners.sandbox.meter import Instance, Meter

_STRIPPING_MB = 256
_PENDING = "pending"
_FAULTS: tuple[FaultKind, ...] = (
    "exception",
    "missing_module",
    "out_of_memory",
    "exit",
    "illegal_move",
)
_OVERFLOW = "Its calls or its data nested so deeply that the stack overflowed."


class JavaScript:
    """What all the JavaScript bots of one host share."""

    def __init__(self, engine: wasmtime.Engine) -> None:
        prelude = Path(__file__).with_name("prelude.js").read_text()
        self._machine = engine
        self.engine = Engine(engine, prelude, ["$log", "$find", "$script", "$read", "$text"])

    def program(self, main: str, files: Mapping[str, bytes], fuel: int) -> JavaScriptProgram:
        """Strip the types once, instead of in every instance. None of the code is run."""
        meter = Meter(self._machine, _STRIPPING_MB, seed=0)
        meter.refuel(fuel)
        stripper: Stripper | None = None

        def strip(source: str) -> str:
            nonlocal stripper
            try:
                stripper = stripper or self.engine.stripper(meter)
                return stripper.strip(source)
            except (wasmtime.WasmtimeError, wasmtime.Trap, SandboxFault) as error:
                stripper, kind = None, meter.explain(error).kind
                raise SandboxFault(
                    kind, "A file is too large or too deeply nested to read."
                ) from None

        with closing(meter.store):
            return JavaScriptProgram(main, files, strip)


class JavaScriptInstance(Instance):
    def __init__(self, meter: Meter, shared: JavaScript, program: JavaScriptProgram) -> None:
        super().__init__(meter)
        self.functions: Mapping[str, Callable[[str], str | bytes]] = {
            "$log": self._log,
            "$find": self._find,
            "$script": lambda name: json.dumps(program.as_script(name)),
            "$read": program.read,
            "$text": self._text,
        }
        self._engine = shared.engine
        self._program = program
        self._context: Context | None = None

    def load(self) -> None:
        seeds = [self.meter.random.getrandbits(32) for _ in range(4)]
        self._run(f"$sandbox.load({json.dumps(self._program.main)}, {seeds})")

    def ask(self, turn: str) -> str:
        return self._run(f"$sandbox.ask({json.dumps(turn)})")

    def resolve(self, importer: str, specifier: str) -> str:
        if (name := self._program.find(importer, specifier)) is None:
            raise self._program.missing(importer, specifier)
        return name

    def module(self, name: str) -> str:
        return self._program.as_module(name)

    def _run(self, script: str) -> str:
        try:
            context = self._context = self._context or self._engine.start(self.meter, self)
            if (reply := context.evaluate(script)) == _PENDING:
                context.run_jobs()
                reply = context.evaluate("$sandbox.outcome()")
        except (wasmtime.WasmtimeError, wasmtime.Trap, SandboxFault, Uncaught) as error:
            fault = self._explain(error)
            raise SandboxFault(fault.kind, shorten(fault.detail)) from None
        finally:
            self.memory = self._context.size if self._context else 0
        kind, _, detail = reply.partition(":")
        for fault_kind in _FAULTS:
            if kind == fault_kind:
                text = self._program.translate(detail[: 2 * MAX_OUTPUT])
                raise SandboxFault(fault_kind, shorten(text.rstrip()))
        return reply[:10]

    def _explain(self, error: Exception) -> SandboxFault:
        fault, context = self.meter.explain(error), self._context
        if fault.kind != "trap":
            return fault
        if context and context.has_overflowed:
            return SandboxFault("trap", _OVERFLOW)
        # With no memory left, the engine cannot even make an error to say so.
        if not context or context.size > (self.meter.memory_mb - 1) << 20:
            return SandboxFault("out_of_memory", "It ran out of memory.")
        if isinstance(error, Uncaught):
            return SandboxFault("trap", "It interfered with the program that runs it.")
        return fault

    def _log(self, text: str) -> str:
        has_room = self.meter.log(self._program.translate(text[: MAX_OUTPUT + 1]))
        return "" if has_room else "full"

    def _text(self, path: str) -> str:
        found = self._program.read(path)
        return found.decode(errors="replace") if isinstance(found, bytes) else ""

    def _find(self, request: str) -> str:
        importer, _, specifier = request.partition("\n")
        if (name := self._program.find(importer, specifier)) is None:
            return json.dumps({"error": self._program.missing(importer, specifier).detail})
        return json.dumps({"name": name})
