"""The program in the sandbox, which holds one instance of one bot. `bot.wit` is its interface.

The build imports this module and saves the memory, and every instance starts from that copy.
The bot can change anything here, so the host relies on none of it for safety.
"""

import builtins
import io
import json
import marshal
import os
import random
import sys
import time
from binascii import b2a_base64

import sandbox_native
import wit_world as host

from cardhockey.bots import Bot
from cardhockey.bots.base import BotFault, legal_index
from cardhockey.bots.randomness import SeededRandom
from cardhockey.runners.inspection import describe, find_class, shorten
from cardhockey.runners.sandbox.guest import files, imports, library, snapshot
from cardhockey.runners.sandbox.turns import unpack_turn

_MISSING = """
The sandbox has no module {name}.
It has most of Python's standard library, cardhockey.engine and cardhockey.bots.
Put any other module that is pure Python in a zip, beside bot.py. Compiled packages such as NumPy
cannot be used: use lists and math, or export a model to ONNX for cardhockey.bots.Model."""


class WitWorld(host.WitWorld):
    bot: Bot

    def precompile(self, name: str) -> str:
        try:
            code = marshal.dumps(imports.compile_file(name))
        except Exception:  # it is reported if the bot imports this file
            code = b""
        return json.dumps({"code": b2a_base64(code).decode()})

    def load(self, package_json: str) -> str:
        main, sizes = json.loads(package_json)
        files.sizes.update(sizes)
        sys.argv = [main]
        try:
            WitWorld.bot = find_class(imports.import_main(main), main)()
        except BaseException as error:
            return _fault(error)
        return _reply('"move": null')

    def choose(self, turn: str) -> str:
        view, seed = unpack_turn(turn)
        _log.has_room = True
        try:
            index = legal_index(self.bot.choose(view, SeededRandom(seed)), view)
        except BaseException as error:
            return _fault(error)
        return _reply(f'"move": {index}')


class _Log(io.RawIOBase):
    has_room = True

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:
        if self.has_room and data:
            self.has_room = host.log(str(data[:65536], "utf-8", "replace"))
        return len(data)


def _reply(fields: str) -> str:
    if not _output.closed:
        _output.flush()
    return f'{{{fields}, "pages": {sandbox_native.memory_pages()}}}'


def _fault(error: BaseException) -> str:
    snapshot.reserve.clear()
    if isinstance(error, BotFault) and error.reason == "illegal_move":
        kind, detail = "illegal_move", error.detail
    else:
        imports.prepare_traceback()
        kind, detail = "exception", describe(error)
    if isinstance(error, MemoryError):
        kind = "out_of_memory"
    elif isinstance(error, SystemExit):
        kind = "exit"
    elif isinstance(error, ModuleNotFoundError) and error.name:
        kind, detail = "missing_module", detail + _MISSING.format(name=error.name)
        if spelling := files.spelling_of(f"{error.name.replace('.', '/')}.py"):
            detail = f"{describe(error)}\n{spelling}"
    return _reply(f'"fault": "{kind}", "detail": {json.dumps(shorten(detail))}')


def _sleep(seconds: float) -> None:
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    host.sleep(float(seconds))


def _seed(self: random.Random, a: object = None, version: int = 2, seed=random.Random.seed) -> None:
    # Python would ask the host for 2,496 random bytes, which takes longer than loading a bot.
    seed(self, int.from_bytes(os.urandom(16)) if a is None else a, version)


_log = _Log()
_output = io.TextIOWrapper(_log, "utf-8", "backslashreplace", line_buffering=True)
sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = _output
sys.stdin = sys.__stdin__ = io.StringIO()
builtins.exit = builtins.quit = sys.exit
random.Random.seed = _seed
random.seed = _seed.__get__(random.seed.__self__)  # componentize-py calls it in each new instance
time.sleep = _sleep
time.process_time = time.thread_time = time.monotonic
time.process_time_ns = time.thread_time_ns = time.monotonic_ns

files.install()
library.import_all()
imports.install()

# Nothing of the machine that builds may stay behind.
os.environ.clear()
random.seed(0)

snapshot.prepare()
