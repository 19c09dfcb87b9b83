"""Finding the bot that someone means on the command line, and loading it on their machine."""

import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.config import Config, typed_path
from cardhockey.engine import View
from cardhockey.kit import WITHOUT_SANDBOX, KitError
from cardhockey.kit.uploads import left_behind, package_of, upload_of
from cardhockey.runners.base import Answer, Limits, Runner
from cardhockey.runners.child import ChildRunner
from cardhockey.runners.program import ProgramRunner
from cardhockey.runners.running import HostedBot, HouseBot, RunningBot
from cardhockey.runners.sandbox.budget import Budget, SandboxFault
from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.runners.sources import Source, find_sources, source_at
from cardhockey.submissions.rules.packages import Package, may_be_bot

COMMAND_PREFIX = "run:"

_FOR_NODE = (".js", ".mjs", ".cjs")
_READS_INPUT = re.compile(rb"stdin|readline|Sync\(0")


def find_bot(text: str, *, sandbox: bool, warn: Callable[[str], object]) -> Source:
    """A house bot never runs in the sandbox. Only a program or plain Python can run outside it."""
    label = text.strip()
    source = _find(label, sandbox, warn)._replace(label=label)
    if source.is_house or not (sandbox or source.sandboxed):
        return source
    if source.command:
        raise _outside(f"{label} is a program, which the sandbox cannot run. Build it as a .wasm.")
    if source.module:
        raise _outside(f"{label} is an installed bot. Give the sandbox its file or its folder.")
    if source.attribute:
        raise _outside(f"An upload holds one bot, so it cannot be picked as :{source.attribute}.")
    path = Path(source.path)
    if path.name == "bot.py" and typed_path(label).is_dir():
        path = path.parent
    if missing := left_behind(path):
        warn(
            f"Warning: {path.name} uses {', '.join(missing)}, but a file is uploaded alone."
            " Put them in a folder, and give the folder."
        )
    return source._replace(path=str(path), sandboxed=True)


def _outside(why: str) -> KitError:
    return KitError(f"{why} {WITHOUT_SANDBOX}")


def _find(label: str, sandbox: bool, warn: Callable[[str], object]) -> Source:
    if label.startswith(COMMAND_PREFIX):
        return _command(label.removeprefix(COMMAND_PREFIX))
    path, name = typed_path(label).absolute(), label.lower().removeprefix("bot:")
    # Unlike pathlib's, these are never upset by a name that cannot be a file's.
    is_file, is_folder = os.path.isfile(path), os.path.isdir(path)  # noqa: PTH112, PTH113
    installed = find_sources("", taken=HOUSE_BOTS)
    try:
        source = Source(name) if name in HOUSE_BOTS else _in_python(label) or installed.get(name)
    except OSError as error:
        raise KitError(f"{label} cannot be read: {error.strerror}.") from None
    if source is None:
        if is_file:
            return _other_file(path, sandbox)
        if label and is_folder:
            return _other_folder(path, sandbox)
        raise KitError(
            f"There is no bot {label!r}. Give its file or its folder, run:COMMAND, or one of"
            f" {', '.join([*HOUSE_BOTS, *installed])}."
        )
    if is_file and source.path != str(path):
        meant = source.path or f"the bot {source.name}"
        warn(f"Warning: {label} stands for {meant}. For the program, give run:{path}")
    return source


def _in_python(text: str) -> Source | None:
    """The bot at a path, whose `.py` may be left out. `FILE:CLASS` picks one of several."""
    file, _, last = text.rpartition(":")
    for place, attribute in [(text, ""), (file if last.isidentifier() else "", last)]:
        for path in (typed_path(place), Path(f"{typed_path(place)}.py")) if place else ():
            if source := source_at(path, attribute):
                return source
    return None


def _other_folder(path: Path, sandbox: bool) -> Source:
    """One that has no bot.py at its top."""
    source = Source(path.resolve().name, str(path), sandboxed=True)
    if sandbox or not (chosen := package_of(path).chosen or "").endswith(".py"):
        return source
    # The zip of a package has the folder's own name at its top.
    main = path / chosen if (path / chosen).is_file() else path / chosen.partition("/")[2]
    return Source(source.name, str(main))


def _other_file(path: Path, sandbox: bool) -> Source:
    """Its content decides, as on a server, unless it is a program for this machine."""
    source, content = Source(path.stem, str(path)), upload_of(path)
    is_program = content.startswith((b"#!", b"\x7fELF")) or os.access(path, os.X_OK)
    if is_program and not may_be_bot(path.name, content):
        return source._replace(command=(str(path),))
    speaks_protocol = _READS_INPUT.search(content) or b"choose" not in content
    if not sandbox and path.suffix.lower() in _FOR_NODE and speaks_protocol:
        return source._replace(command=("node", str(path)))
    package = package_of(path)
    if not sandbox and content.startswith(b"#!") and speaks_protocol:
        return source._replace(command=(str(path),))
    return source._replace(sandboxed=bool(package.chosen) or package.main != "bot.py")


def _command(text: str) -> Source:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise KitError(f"The command {text!r} cannot be read: {str(error).lower()}.") from None
    if not words:
        raise KitError('Put a command after run:, as in "run:java Bot.java".')
    command = tuple(str(typed_path(word)) if word.startswith("~") else word for word in words)
    return Source(" ".join(Path(word).name for word in words), command=command)


DEFAULT_BUDGET = Budget()
_NO_LIMITS = Limits(move_seconds=0, memory_mb=0, load_seconds=24 * 3600)


def load_bot(
    source: Source,
    limits: Limits | None,
    budget: Budget = DEFAULT_BUDGET,
    show: Callable[[str], object] = lambda output: None,
) -> RunningBot:
    """A copy of a bot for its author. With no limits, a Python bot can be debugged.

    What it prints goes to standard error or, from the sandbox, to `show`.
    """
    runner: Runner
    if source.is_house:
        (house := HouseBot(source)).load()
        return house
    if source.sandboxed:
        runner = LocalSandboxRunner(package_of(Path(source.path)), budget, show)
    elif source.command:
        runner = ProgramRunner(source, limits or _NO_LIMITS)
    else:
        runner = ChildRunner(source, limits or _NO_LIMITS, show_output=True, debug=limits is None)
    try:
        runner.load()
    except BaseException:
        runner.close()
        raise
    return HostedBot(source, runner)


_OTHER_PACKAGES = (
    "An upload could not import it either.\n"
    "To use this machine's packages, give the bot's file or folder with --no-sandbox."
)


def local_sandbox() -> Sandbox:
    """With the settings that a server on this machine would use."""
    cache, wrapper = (os.environ.get(f"CARDHOCKEY_SANDBOX_{n}", "") for n in ("CACHE", "WRAPPER"))
    return Sandbox.configured(Config(sandbox_cache=cache, sandbox_wrapper=wrapper))


class LocalSandboxRunner(SandboxRunner):
    """The server's own sandbox on the author's machine, showing what a bot prints."""

    def __init__(self, package: Package, budget: Budget, show: Callable[[str], object]) -> None:
        self._own_sandbox = local_sandbox()
        self._show = show
        super().__init__(self._own_sandbox, package, budget)

    def load(self) -> None:
        try:
            super().load()
        except SandboxFault as fault:
            raise _with_advice(fault) from None
        finally:
            # An instance that loads prints the same again, ahead of its first move.
            if self.loading and self.loading.fault and self.loading.output:
                self._show(self.loading.output)

    def ask(self, instance: int, view: View, seed: int, *, again: bool = False) -> Answer:
        answer = super().ask(instance, view, seed)
        if answer.output and not again:
            self._show(answer.output)
        if isinstance(answer.result, SandboxFault):
            return answer._replace(result=_with_advice(answer.result))
        return answer

    def close(self) -> None:
        super().close()
        self._own_sandbox.close()


def _with_advice(fault: SandboxFault) -> SandboxFault:
    # `from os import fork` finds the module, and lacks only the name.
    if "\nThe sandbox has no module " in fault.detail or "\nImportError: " in fault.detail:
        return SandboxFault(fault.kind, f"{fault.detail}\n{_OTHER_PACKAGES}")
    return fault
