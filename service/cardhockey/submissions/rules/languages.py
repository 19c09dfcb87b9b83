"""Telling what a text is by how its lines look. It is not trusted, so no parser sees it here."""

import re
import sys
from collections.abc import Collection, Mapping
from functools import partial

_lines = partial(re.compile, flags=re.MULTILINE)

# Each of these is bounded, so that a search takes linear time.
_PYTHON = _lines(
    r"^[ \t]*+(from [\w.]++ import |import [\w.]++( as \w++)?+$|def \w++\("
    r"|(class|if|elif|for|while|with) .{1,200}:$)"
)
_JAVASCRIPT = _lines(
    r"^[ \t]*+(export[ {]|(async )?function[ *(]|(const|let|var) [\w${\[]|interface \w|//|/\*"
    r"|(module|exports|globalThis)\.|import .{0,200}['\"];?$)|[\w)] ?=> |\};$|[;}]export ?\{"
)
_TYPES = _lines(
    r"^[ \t]*+(export )?(interface |enum |type \w++ ?[=<]|import type )"
    r"|\w\??: (number|string|boolean|any|unknown|void|View|Move)\b"
)
_COMPILED = _lines(
    r"^[ \t]*+(#include ?[<\"]|(pub )?fn main ?\(|func main ?\("
    r"|public (static|class) |using System)"
)
# These begin with plain text, which is found fast, because whole files are searched for them.
_BOT = [
    re.compile(r"choose\b(?:(?<=def choose)|(?<=function choose)|(?<=exports\.choose))"),
    re.compile(r"choose\b(?:(?<=const choose)|(?<=let choose)|(?<=var choose))"),
    re.compile(r"class \w++\([\w., ]{0,100}Bot\b"),
    re.compile(r"export(?:s =)? ?\{[\w\s,:]{0,200}\bchoose\b"),
]
_CLASS_IMPORT = _lines(r"^from \.?(\w++)[\w.]*+ import [\w(, \n]{0,200}?\b[A-Z][a-z]")
_ACTION = _lines(r"^(?!from |import |class |def |\w++ = [^(\n]*+$|[\s@#\"')]|$)")
_RELATIVE_IMPORT = _lines(r"^[ \t]*+from \.[\w.]*+ import ")
_SAMPLE = 100_000  # characters from each end of a text


def suffix_of(text: str) -> str | None:
    """None is for a language that must be compiled. In doubt, it is Python."""
    if len(text) > 2 * _SAMPLE:
        text = f"{text[:_SAMPLE]}\n{text[-_SAMPLE:]}"
    python, javascript = (len(each.findall(text)) for each in (_PYTHON, _JAVASCRIPT))
    if defines_bot(text):
        # Either may be quoted in the other, but a Python bot cannot do without this import.
        python *= 100 if re.search(r"(?m)^(from|import) cardhockey\b", text) else 1
    elif _COMPILED.search(text) and not python:
        return None
    if javascript <= python:
        return ".py"
    return ".ts" if _TYPES.search(text) else ".js"


def defines_bot(text: str) -> bool:
    return any(pattern.search(text) for pattern in _BOT)


def borrows_bot(python: str, paths: Collection[str]) -> bool:
    """Whether it imports a class from among these files, and is not a script that does things."""
    own = {part.removesuffix(".py") for path in paths for part in path.split("/")}
    return not _ACTION.search(python) and not own.isdisjoint(
        _CLASS_IMPORT.findall(python[:_SAMPLE])
    )


def can_name_package(name: str) -> bool:
    return name.isidentifier() and name not in (*sys.stdlib_module_names, "cardhockey")


def is_package(name: str, files: Mapping[str, bytes]) -> bool:
    """Whether the files of a folder of this name import each other as parts of a package."""
    by_name = _lines(rf"^[ \t]*+(from|import) {re.escape(name)}\b")
    is_free = can_name_package(name) and not any(
        path == f"{name}.py" or path.startswith(f"{name}/") for path in files
    )
    sources = (item for item in files.items() if item[0].endswith(".py"))
    return any(
        ("/" not in path and _RELATIVE_IMPORT.search(text)) or (is_free and by_name.search(text))
        for path, text in ((path, source.decode(errors="replace")) for path, source in sources)
    )
