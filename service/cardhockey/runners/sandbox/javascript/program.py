"""A bot's files as the engine needs them, and its tracebacks as their author does."""

import json
import posixpath
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.javascript.typescript import Stripped

BUILT_IN = ("fs", "node:fs")

_SUFFIXES = (".ts", ".mts", ".cts", ".js", ".mjs", ".cjs")
_MODULE_SYNTAX = re.compile(  # as the stripper lays it out
    r"^(0; )?(import |export |((const|let|var) .{1,80}= )?await )|import\.meta", re.MULTILINE
)
_OWN_CHOOSE = '() => typeof choose === "function" && choose'
_SCRIPTS = "<input>"  # the engine's name for all that is evaluated. Each script has its own lines
_FIRST_SCRIPT_LINE = 1_000  # those before it are left to the bot's own `eval`
_FRAME = re.compile(
    r"^ +at (?:(.{1,200}?) \()?([^\n(]{1,400}?)(?::(\d{1,9}):(\d{1,9}))?\)?$\n?", re.M
)
_MISSING = """Cannot find the module {specifier!r}.{place}
{advice}"""
_ADVICE = """The sandbox has no packages, and of Node.js's modules only a part of fs.
Put the bot's own files in a folder with it, and import them by paths that begin with ./
Bundle any package into those."""


class Source(NamedTuple):
    lines: list[str]  # as they were written
    stripped: Stripped
    is_module: bool  # or else a script, as in CommonJS
    offset: int  # the lines that are put before it


class JavaScriptProgram:
    def __init__(self, main: str, files: Mapping[str, bytes], strip: Callable[[str], str]) -> None:
        self.main, self.files = main, files
        self._sources: dict[str, Source] = {}
        self._faults: dict[str, SandboxFault] = {}  # each is raised only if its file is imported
        self._next_line = _FIRST_SCRIPT_LINE
        for name in sorted(files, key=lambda name: name != main):
            if name.endswith(_SUFFIXES) and not name.endswith(".d.ts"):
                try:
                    self._sources[name] = self._prepare(name, strip)
                except SandboxFault as fault:
                    self._faults[name] = fault

    def find(self, importer: str, specifier: str) -> str | None:
        """The file that is meant, with the suffixes left out or changed as TypeScript allows."""
        if specifier in BUILT_IN:
            return BUILT_IN[0]
        return next((name for name in _meanings(importer, specifier) if name in self.files), None)

    def missing(self, importer: str, specifier: str) -> SandboxFault:
        meant = [name.casefold() for name in _meanings(importer, specifier.replace("\\", "/"))]
        near = next((name for name in self.files if name.casefold() in meant), None)
        lines = self._sources[importer].lines if importer in self._sources else []
        quoted = re.compile(f"[\"'`]{re.escape(specifier)}[\"'`]").search
        line = next((number for number, text in enumerate(lines, 1) if quoted(text)), 0)
        place = f"\n{_frame('', importer, line, lines).rstrip()}" if line else ""
        advice = _spelling(near) if near else _ADVICE
        detail = _MISSING.format(specifier=specifier, place=place, advice=advice)
        return SandboxFault("missing_module", detail)

    def read(self, path: str) -> bytes | str:
        """A data file, or else why there is none."""
        name = posixpath.normpath(posixpath.join(posixpath.dirname(self.main), path)).lstrip("/")
        if name in self.files:
            return self.files[name]
        meant = name.replace("\\", "/").casefold()
        hint = next((f" {_spelling(each)}" for each in self.files if each.casefold() == meant), "")
        return f"No such file in the bot's upload: {path!r}.{hint}"

    def as_module(self, name: str) -> str:
        if not self._is_module(name):
            return _REQUIRED.format(name=json.dumps(name), names=self._names_in(name))
        header = f"export const $choose = {_OWN_CHOOSE};" if name == self.main else ""
        return f"{header}\n{self._sources[name].stripped.code}"

    def as_script(self, name: str) -> dict[str, str | int]:
        """What `require` needs."""
        if self._is_module(name):
            return {"error": f"{name} uses import or export, so load it with import."}
        if name not in self._sources:
            return {"json": self.files.get(name, b"").decode("utf-8-sig", "replace")}
        source = self._sources[name]
        header = (
            f"(function (exports, require, module, __dirname) {{ module.$choose = {_OWN_CHOOSE};"
        )
        return {"offset": source.offset - 1, "code": f"{header}\n{source.stripped.code}\n}})"}

    def translate(self, text: str) -> str:
        """Give each frame of a traceback its author's file and line, and leave out all others."""

        def translated(frame: re.Match[str]) -> str:
            function, name, line, column = frame[1], frame[2], int(frame[3] or 0), frame[4]
            if name == _SCRIPTS:
                scripts = (item for item in self._sources.items() if not item[1].is_module)
                name = [name, *(each for each, source in scripts if source.offset <= line)][-1]
            if name not in self._sources or not column:
                return "" if name in ("native", "eval_script", _SCRIPTS) else frame[0]
            lines, stripped, _, offset = self._sources[name]
            line = stripped.line_of(line - offset, int(column))
            return _frame(function, name, min(max(line, 1), len(lines)), lines)

        return _FRAME.sub(translated, text) if "    at " in text else text

    def _is_module(self, name: str) -> bool:
        if fault := self._faults.get(name):
            raise SandboxFault(fault.kind, fault.detail)
        return name in self._sources and self._sources[name].is_module

    def _names_in(self, name: str) -> str:
        """What a module may import from a script by name."""
        if name == BUILT_IN[0]:
            return "existsSync, readFileSync"
        code = self._sources[name].stripped.code if name in self._sources else ""
        names = re.findall(r"\bexports\.(\w++) ?=", code)
        for listed in re.findall(r"\bexports ?= ?\{([^{}]{0,2000})", code):
            names += re.findall(r"(?:^|,)\s*+(\w++)(?=\s*+(?:[,:(]|$))", listed)
        return ", ".join(sorted(set(names) - {"default", "__esModule"}))

    def _prepare(self, name: str, strip: Callable[[str], str]) -> Source:
        text = re.sub(r"\A#!", "//", self.files[name].decode()).rstrip()
        lines = text.split("\n")
        try:
            stripped = Stripped(text, strip)
        except SyntaxError as error:
            place = _frame("", name, error.lineno or 1, lines)
            raise SandboxFault("exception", f"SyntaxError: {error.msg}\n{place}") from None
        if name.endswith((".mjs", ".mts")) or _MODULE_SYNTAX.search(stripped.code):
            return Source(lines, stripped, True, 1)
        offset = self._next_line
        self._next_line += stripped.code.count("\n") + 3
        return Source(lines, stripped, False, offset)


_REQUIRED = """const $module = $sandbox.require({name});
export default $module.exports;
export const $choose = $module.$choose, {{ {names} }} = $module.exports ?? {{}};"""


def _meanings(importer: str, specifier: str) -> list[str]:
    if not specifier.startswith((".", "/")):
        return []
    path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier)).lstrip("/")
    suffixes = (*_SUFFIXES, ".json")
    source = re.sub(r"\.([mc]?)js$", r".\1ts", path)
    index = posixpath.normpath(f"{path}/index")
    return [source, path, *(stem + suffix for stem in (path, index) for suffix in suffixes)]


def _frame(function: str | None, name: str, line: int, lines: list[str]) -> str:
    is_named = function and not function.startswith("<")
    place = f"{function} ({name}:{line})" if is_named else f"{name}:{line}"
    return f"    at {place}\n      {lines[line - 1][:400].strip():.160}\n"


def _spelling(name: str) -> str:
    return f"The upload has {name}. Letter case counts here, and paths are written with /."
