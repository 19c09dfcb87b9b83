"""Deciding what an upload is, by its content: its language, its files and which of them to run.

The server, the commands and a class's folder all ask here. Nothing here runs it.
"""

import hashlib
import re
import reprlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from cardhockey.submissions.rules import archives, languages
from cardhockey.submissions.rules.archives import LITTER, Entry
from cardhockey.submissions.rules.notebooks import is_notebook, read_notebook
from cardhockey.submissions.rules.refusals import FaultyPackage, TooLarge, UnknownKind
from cardhockey.text import decode_source

# Of these rules. An upload is always read by those that accepted it, so a change that would make
# one play another file needs a new revision.
REVISION = 2

MAX_UPLOAD_BYTES = 8 << 20
MAX_UNPACKED_BYTES = 16 << 20
MAX_FILES = 500
MAX_NAME_LENGTH = 200
HEAD_BYTES = 64 << 10  # enough for `may_be_bot`

Kind: TypeAlias = Literal["python", "javascript", "wasi"]

# Of two files that differ only in this, the earlier is the source and the later was made from it.
_KINDS: dict[str, Kind] = {
    ".py": "python",
    ".ipynb": "python",
    **dict.fromkeys((".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"), "javascript"),
    ".wasm": "wasi",
}
_MAX_ENTRIES = 10 * MAX_FILES  # with folders and litter
_CHOICES = (
    "Upload a Python file, a notebook, a JavaScript or TypeScript file, a WASI module,"
    " or a zip or tar with one of those in it."
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")  # no editor saves these in text
_WASM = b"\0asm"
_DOCUMENT = re.compile(rb"\[Content_Types\]\.xml|_rels/\.rels|mimetypeapplication/|Index/Document")


class Package(NamedTuple):
    key: str  # the same upload, read by the same rules, has the same
    kind: Kind
    main: str  # the file to run
    files: Mapping[str, bytes]  # by name, in order. Source is UTF-8 with Unix line ends
    chosen: str | None = None  # the main file's path in the archive, if it came in one
    guessed: tuple[str, ...] = ()  # the sources that are not Unicode, and name no encoding

    @property
    def origin(self) -> str:
        """Which file plays, in a sentence."""
        if self.chosen:
            return f"The bot is {self.chosen}."
        return f"The file was taken as {self.main}."

    @property
    def warning(self) -> str | None:
        if not self.guessed:
            return None
        return (
            f"{', '.join(self.guessed)} is not UTF-8, so it was read as Windows-1252. If it was"
            " saved in another encoding, its text is garbled. Save it as UTF-8."
        )


def read_package(upload: bytes, revision: int = REVISION) -> Package:
    """Raises `UnknownKind`, `TooLarge` or `FaultyPackage`."""
    if len(upload) > MAX_UPLOAD_BYTES:
        raise TooLarge(f"The file is larger than the limit of {MAX_UPLOAD_BYTES >> 20} MB.")
    key = f"{hashlib.sha256(upload).hexdigest()}:{revision}"
    if not archives.suffix_of(upload):
        main = "bot" + (".py" if revision == 1 and upload[:4] != _WASM else _suffix_of_one(upload))
        return _package(key, main, {main: upload})
    files = _unpack(upload, revision)
    chosen = _first_choice(files) if revision == 1 else _choose(files)
    if _suffix(chosen) in _KINDS:
        main = _folder(chosen) + _stem(chosen) + _suffix(chosen)
    else:  # as when Notepad has saved bot.py as bot.py.txt
        main = _folder(chosen) + "bot" + _suffix_of_one(files[chosen])
    content = files.pop(chosen)
    files = {_lower_suffix(name): each for name, each in files.items()} | {main: content}
    return _package(key, *_lay_out(main, files, revision))._replace(chosen=chosen)


def suffix_of(upload: bytes) -> str:
    """How the name of a file with this content would end."""
    with suppress(FaultyPackage, UnknownKind):
        return archives.suffix_of(upload) or _suffix_of_one(upload)
    return ".txt"


def is_packed(head: bytes) -> bool:
    """Whether a file that begins like this is a whole bot, which can use no file beside it."""
    return head.startswith(_WASM) or bool(archives.suffix_of(head) and not _DOCUMENT.search(head))


def may_be_bot(name: str, head: bytes) -> bool:
    """Whether a file that begins like this was meant as a bot, and is not a note or an essay."""
    if _suffix(name) in (*_KINDS, ".zip") or is_packed(head):
        return True
    return _suffix(name) in ("", ".txt") and languages.defines_bot(_roughly(head))


def _suffix_of_one(content: bytes) -> str:
    if content.startswith(_WASM):
        return ".wasm"
    if (text := _text(content)) is None:
        raise UnknownKind(f"The file is not text in UTF-8, an archive or WebAssembly. {_CHOICES}")
    if not text.strip():
        raise UnknownKind(f"The file is empty. {_CHOICES}")
    if is_notebook(text):
        return ".ipynb"
    if (suffix := languages.suffix_of(text)) is None:
        raise FaultyPackage("This is source code. Compile it for wasm32-wasip1, and use the .wasm.")
    return suffix


def _package(key: str, main: str, files: dict[str, bytes]) -> Package:
    """Decode the sources. Files in any other language are data, and keep their bytes."""
    kind, guessed = _KINDS[_suffix(main)], []
    if kind == "wasi":
        if files[main][6:8] == b"\1\0":
            raise FaultyPackage("This is a WebAssembly component. Build for wasm32-wasip1 instead.")
        return Package(key, kind, main, {main: files[main]})
    for name, content in files.items():
        if name == main or (_KINDS.get(_suffix(name)) == kind and _suffix(name) != ".ipynb"):
            if (text := _text(content)) is None:
                raise _bad(name, "is not text. Save it as UTF-8")
            files[name] = text.encode()
            if _is_guess(content, text):
                guessed.append(name)
    if main.endswith(".ipynb"):
        main, files = _from_notebook(main, files)
    return Package(key, kind, main, dict(sorted(files.items())), guessed=tuple(guessed))


def _from_notebook(main: str, files: dict[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """Each cell becomes a file, and the notebook a list of those. Or else it writes the bot."""
    cells, written = read_notebook(files[main].decode())
    if len(cells) + len(written) > MAX_FILES:
        raise TooLarge(f"The notebook has more than the limit of {MAX_FILES} cells of code.")
    made = {_checked_path(name): text.encode() for name, text in written.items()}
    is_bot = languages.defines_bot
    if any(map(is_bot, written.values())) and not any(map(is_bot, cells.values())):
        main = _choose(made)
        if _suffix(main) != ".py":
            raise _bad(main, "is written by the notebook. Give it a name that ends in .py")
        return main, files | made
    code = {f"{main}, cell {number}.py": cell.encode() for number, cell in cells.items()}
    return main, files | made | code | {main: "\n".join(code).encode()}


def _unpack(upload: bytes, revision: int) -> dict[str, bytes]:
    found: dict[str, list[Entry]] = {}
    for entry in archives.entries_of(upload, _MAX_ENTRIES):
        path = _tidy(entry.name[: 5 * MAX_NAME_LENGTH])
        if path and not (entry.name.endswith("/") or any(map(LITTER.fullmatch, path.split("/")))):
            found.setdefault(path, []).append(entry)
    entries = {}
    for path in sorted(found if revision == 1 else archives.without_installed(found)):
        entry, *others = found[path]
        entries[_checked_path(entry.name)] = entry
        if entry.flaw or others:
            raise _bad(path, entry.flaw or "is there twice")
    if len(entries) > MAX_FILES:
        raise TooLarge(f"The archive holds more than the limit of {MAX_FILES} files.")
    if sum(entry.size for entry in entries.values()) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES >> 20
        raise TooLarge(f"The archive unpacks to more than the limit of {limit} MB.")
    # With a size, in case the stated one is a lie.
    return {path: entry.read(entry.size + 1) for path, entry in entries.items()}


def _tidy(name: str) -> str:
    return "/".join(part for part in name.split("/") if part not in ("", "."))


def _checked_path(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise FaultyPackage(
            f"{reprlib.repr(name)} has a name of over {MAX_NAME_LENGTH} characters."
        )
    if ".." in name.split("/") or re.match("/|[A-Za-z]:", name) or not _tidy(name):
        raise _bad(name, "is outside the bot's folder. Use no .. and no absolute names")
    return _tidy(name)


def _choose(files: Mapping[str, bytes]) -> str:
    """The file nearest the top that is called `bot` or holds one."""
    shown = [name for name in files if "/." not in f"/{name}" and not name.endswith(".d.ts")]
    sources = [name for name in shown if _suffix(name) in _KINDS]
    sources = sources or [name for name in shown if may_be_bot(name, files[name][:HEAD_BYTES])]
    sources = [name for name in sources if name.endswith(".wasm") or not is_packed(files[name])]
    if not sources:
        raise FaultyPackage(f"The archive has no bot.py, and no other source file. {_CHOICES}")

    def holds_bot(name: str) -> bool:
        if _suffix(name) == ".wasm":
            return True
        text = _roughly(files[name])
        if _suffix(name) == ".ipynb":  # whose lines are in quotes
            text = text.replace("\\n", "\n").replace('"', "\n")
        return languages.defines_bot(text) and not re.search(r"(^|/)test|[_.]test\.", name)

    top, named = _nearest(sources), [name for name in sources if _stem(name).lower() == "bot"]
    if len(top) == 1 and _stem(top[0]) != "__init__" and _suffix(top[0]) == ".py":
        named = top if languages.borrows_bot(_roughly(files[top[0]]), sources) else named
    candidates = (
        [name for name in named if name in top]
        or [name for name in top if holds_bot(name)]
        or named
        or [name for name in sources if holds_bot(name)]
        or sources
    )
    rank = {suffix: place for place, suffix in enumerate(_KINDS)}
    main, *others = sorted(_nearest(candidates), key=lambda name: rank.get(_suffix(name), 0))
    for other in others:
        if _suffix(other) == _suffix(main) or _stem(other).lower() != _stem(main).lower():
            advice = "Upload one bot at a time" if main in named else "Call the main file bot"
            advice += "" if main in named else _suffix(main)
            raise FaultyPackage(f"The archive has both {main} and {other}. {advice}.")
    return main


def _first_choice(files: Collection[str]) -> str:
    """What revision 1 chose, in the uploads that it accepted."""
    sources = [name for name in files if _suffix(name) == ".py"]
    if not sources:
        raise FaultyPackage("The archive has no Python file.")
    return _nearest([name for name in sources if _stem(name).lower() == "bot"] or sources)[0]


def _nearest(names: Collection[str]) -> list[str]:
    depth = min(name.count("/") for name in names)
    return [name for name in names if name.count("/") == depth]


def _lay_out(main: str, files: dict[str, bytes], revision: int) -> tuple[str, dict[str, bytes]]:
    """The main file and the files that it gets, by the names that it knows them by."""

    def inside(folder: str) -> dict[str, bytes]:
        return {
            name[len(folder) :]: each for name, each in files.items() if name.startswith(folder)
        }

    root = archives.top_of(files) if _KINDS[_suffix(main)] == "javascript" else _folder(main)
    name = root[len(_folder(root[:-1])) : -1]
    if revision > 1 and main.endswith(".py") and languages.is_package(name, inside(root)):
        if not languages.can_name_package(name):
            renamed = {f"bot_package/{path}": each for path, each in inside(root).items()}
            return f"bot_package/{main[len(root) :]}", renamed
        root = _folder(root[:-1])
        while f"{root}__init__.py" in files and root:
            root = _folder(root[:-1])
    return main[len(root) :], inside(root)


def _text(content: bytes) -> str | None:
    with suppress(UnicodeError, LookupError):
        if not _CONTROL.search(text := decode_source(content)):
            text.encode()  # a codec may have made half of a surrogate pair
            return text.replace("\r\n", "\n").replace("\r", "\n")
    return None


def _is_guess(content: bytes, text: str) -> bool:
    western = content.decode("cp1252", "replace").replace("\r\n", "\n").replace("\r", "\n")
    is_declared = re.match(r"(.*\n)?[ \t]*+#.*coding[:=] ?+(?!utf)", text[:500], re.IGNORECASE)
    return not text.isascii() and western.rstrip("\x1a") == text and not is_declared


def _roughly(content: bytes) -> str:
    """Its ASCII, in any encoding. That is enough to see what it is."""
    return content.replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", "ignore")


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _suffix(path: str) -> str:
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return f".{suffix.lower()}" if dot else ""


def _stem(path: str) -> str:
    return path[len(_folder(path)) : len(path) - len(_suffix(path))]


def _lower_suffix(path: str) -> str:
    return re.sub(r"(?i)\.py$", ".py", path)


def _bad(name: str, problem: str) -> FaultyPackage:
    return FaultyPackage(f"{name!r} {problem}.")
