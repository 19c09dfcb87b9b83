"""The child process in which wasmtime runs. `sandbox.py` starts it and is its only caller.

A request is a line with its size, and then that much of `marshal`. A reply is a line of JSON, since
the parent cannot trust it. The child is told of programs and of numbered instances, and nothing of
matches or players. Its parent decides what it keeps.
"""

import marshal
import math
import os
import select
import signal
import sys
import threading
import time
from binascii import b2a_base64
from contextlib import suppress
from functools import cached_property
from mmap import PAGESIZE
from pathlib import Path

import orjson
import wasmtime

from cardhockey.engine.plain import Json
from cardhockey.runners.inspection import shorten
from cardhockey.runners.process import CRASH_SIGNALS, limit_memory, peak_mb
from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.javascript.instance import JavaScript, JavaScriptInstance
from cardhockey.runners.sandbox.javascript.program import JavaScriptProgram
from cardhockey.runners.sandbox.machine import new_engine
from cardhockey.runners.sandbox.meter import MACHINE_ERRORS, Instance, Meter
from cardhockey.runners.sandbox.module import ModuleInstance, compile_module
from cardhockey.runners.sandbox.python import Interpreter, PythonInstance, PythonProgram

_STACK_BYTES = 8 << 20  # several times what WebAssembly may use of it
_PRECOMPILE_MEMORY_MB = 256
_WATCH_MILLISECONDS = 100
_GROWTH_SECONDS = 0.005  # between looks at a compiler's memory
_UNSEEN_MB = 64  # of the process itself


class Host:
    def __init__(self, guest: Path) -> None:
        self._guest = guest
        self._engine = new_engine()
        self._programs: dict[str, PythonProgram | JavaScriptProgram | wasmtime.Module] = {}
        self._instances: dict[int, Instance] = {}
        self._statm: int | None = None
        with suppress(OSError):
            self._statm = os.open("/proc/self/statm", os.O_RDONLY)

    def answer(self, request: Json) -> Json:
        for number in request["drop"]:
            self._instances.pop(number).close()
        for key in request["forget"]:
            del self._programs[key]
        before = self.resident_mb()
        reply = self._add(request) if request["do"] == "add" else self._run(request)
        return reply | {"resident": (before, self.resident_mb())}

    def resident_mb(self) -> float:
        """What this process holds. Without /proc, it goes by what the instances last said."""
        if self._statm is None:
            return _UNSEEN_MB + sum(each.memory for each in list(self._instances.values())) / 2**20
        return int(os.pread(self._statm, 100, 0).split()[1]) * PAGESIZE / 2**20

    def _run(self, request: Json) -> Json:
        instance = self._instance(request)
        meter = instance.meter
        meter.refuel(request["fuel"])
        reply: Json = {}
        try:
            if request["do"] == "load":
                instance.load()
            else:
                reply["answer"] = instance.ask(request["turn"])
        except SandboxFault as fault:
            reply = {"fault": fault.kind, "detail": fault.detail}
            if fault.kind == "out_of_memory":
                reply["detail"] += f"\nA bot may use {meter.memory_mb} MB."
        return reply | {"fuel": meter.burned, "memory": instance.memory, "output": meter.output}

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(self._engine, self._guest)

    @cached_property
    def _javascript(self) -> JavaScript:
        return JavaScript(self._engine)

    def _add(self, request: Json) -> Json:
        main, files = request["main"], request["files"]
        if request["kind"] == "wasi":
            try:
                module = compile_module(self._engine, files[main])
            except SandboxFault as fault:
                return {"fault": fault.kind, "detail": fault.detail}
            self._programs[request["program"]] = module
            return {}
        if request["kind"] == "javascript":
            self._programs[request["program"]] = self._javascript.program(
                main, files, request["fuel"]
            )
            return {}
        texts = {name: b2a_base64(data, newline=False).decode() for name, data in files.items()}
        program = self._programs[request["program"]] = PythonProgram(main, texts, {})
        meter = Meter(self._engine, _PRECOMPILE_MEMORY_MB, seed=0)
        meter.refuel(request["fuel"])
        compiler = PythonInstance(meter, self._interpreter, program)
        with suppress(SandboxFault):  # what is left is compiled if it is imported
            compiler.precompile()
        compiler.close()
        return {}

    def _instance(self, request: Json) -> Instance:
        if request["do"] == "load":
            program = self._programs[request["program"]]
            meter = Meter(self._engine, request["memory_mb"], request["seed"])
            self._instances[request["instance"]] = (
                PythonInstance(meter, self._interpreter, program)
                if isinstance(program, PythonProgram)
                else JavaScriptInstance(meter, self._javascript, program)
                if isinstance(program, JavaScriptProgram)
                else ModuleInstance(meter, program)
            )
        return self._instances[request["instance"]]


class Channel:
    """Answers each request once: with its reply or, if that takes too long, with last words."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._deadline = math.inf  # in processor time, which a busy machine does not use up
        self._most_mb = math.inf
        self._request: Json | None = None  # until it is answered

    def serve(self, host: Host) -> None:
        self._reply({"ready": True})
        for size in sys.stdin.buffer:
            request = self._request = marshal.loads(sys.stdin.buffer.read(int(size)))
            self._deadline = time.process_time() + request["seconds"]
            if "growth_mb" in request:
                self._most_mb = peak_mb() + request["growth_mb"]
            if "room_mb" in request:
                threading.Thread(target=self._confine, args=[host, request], daemon=True).start()
            self._reply(host.answer(request))

    def _confine(self, host: Host, request: Json) -> None:
        """What compiling takes cannot be known beforehand, so it ends if it outgrows its room."""
        while True:
            with self._lock:
                if self._request is not request:
                    return
                if host.resident_mb() > request["room_mb"]:
                    _write({"cramped": True})
                    os._exit(0)
            time.sleep(_GROWTH_SECONDS)

    def watch(self) -> None:
        """Return when the parent has gone, or end the process when a request has had its due."""
        hangup = select.poll()
        hangup.register(sys.stdin, select.POLLHUP)
        while not hangup.poll(_WATCH_MILLISECONDS):
            with self._lock:
                is_late = time.process_time() > self._deadline
                if is_late or peak_mb() > self._most_mb:
                    _write({"fault": "out_of_time" if is_late else "out_of_memory"})
                    os._exit(0)  # nothing else stops a compiler

    def _reply(self, message: Json) -> None:
        with self._lock:
            self._deadline = self._most_mb = math.inf
            self._request = None
            _write(message)


def main(guest: str, memory_mb: str) -> None:
    # A real crash ends a process that ignores its signal. So a death by one of these came from
    # within, and a death by any other from outside.
    for crash in CRASH_SIGNALS:
        signal.signal(crash, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.clear()
    os.nice(5)  # people's moves come first, and a bot's budget does not depend on it
    limit_memory(int(memory_mb))
    threading.stack_size(_STACK_BYTES)
    threading.excepthook = _give_up
    channel = Channel()
    threading.Thread(target=channel.serve, args=[Host(Path(guest))], daemon=True).start()
    channel.watch()
    os._exit(0)


def _write(message: Json) -> None:
    sys.stdout.buffer.write(orjson.dumps(message) + b"\n")
    sys.stdout.buffer.flush()


def _give_up(failure: threading.ExceptHookArgs) -> None:
    kind = "error" if issubclass(failure.exc_type, MACHINE_ERRORS) else "crash"
    _write({kind: shorten(f"{failure.exc_type.__name__}: {failure.exc_value}")})
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
