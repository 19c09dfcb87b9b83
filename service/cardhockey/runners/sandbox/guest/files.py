"""The bot's own files, as a read-only folder. The sandbox has no real file system."""

# pathlib is built on what is defined here, so it cannot be used.
# ruff: noqa: PTH100, PTH118

import builtins
import errno
import io
import os
import stat
from collections.abc import Iterator
from contextlib import nullcontext
from typing import IO, Any, NoReturn

import sandbox_native
import wit_world as host

ROOT = "/bot"

sizes: dict[str, int] = {}  # of each file, by its name inside ROOT

_WRITERS = "chmod link mkdir open remove rename replace rmdir symlink truncate unlink utime"
_folder = ROOT
_is_package = False


def read(name: str) -> bytes:
    parts: list[bytes] = []
    while text := host.read_file(name, len(parts)):
        parts.append(sandbox_native.from_base64(text, len(text) // 4 * 3 - text[-2:].count("=")))
    return b"".join(parts)


def start_in(folder: str) -> None:
    """A package's files may be named from its own folder, or from the one that holds it."""
    global _is_package
    _is_package = True
    _chdir(folder)


def spelling_of(wanted: str) -> str:
    """A hint that names the file which Windows would have found, if there is one."""
    # In "data\table.txt", Python has made a tab of what was meant as a backslash and a t.
    typed = repr(wanted)[1:-1] if not wanted.isprintable() else wanted
    path = absolute(typed.replace("\\", "/")).casefold()
    for name in sizes:
        if f"{ROOT}/{name}/".casefold().startswith(f"{path}/"):
            found = os.path.relpath(f"{ROOT}/{name}"[: len(path)])
            return f"The upload has {found}. Letter case counts here, and paths are written with /."
    return ""


def absolute(path: Any) -> str:
    return os.path.abspath(os.fsdecode(path))


def is_folder(name: str) -> bool:
    return not name or any(file.startswith(f"{name}/") for file in sizes)


def install() -> None:
    """Stand in for the functions that reach files. Call it before others import them by name."""
    builtins.open = io.open = _open
    os.stat = os.lstat = _stat
    os.listdir, os.scandir, os.access = _listdir, _Scan, _access
    os.getcwd, os.chdir = lambda: _folder, _chdir
    os.path.exists = os.path.lexists = lambda path: _access(path, os.F_OK)
    for name in _WRITERS.split():
        setattr(os, name, _refuse)


def _name(path: Any, *, hint: bool = True) -> str:
    """The name inside ROOT of a file or folder that exists."""
    whole = absolute(path)
    name = whole[len(ROOT) + 1 :]
    if f"{whole}/".startswith(f"{ROOT}/") and (name in sizes or is_folder(name)):
        return name
    if _is_package and (name := os.path.normpath(os.fsdecode(path))) in sizes:
        return name
    error = FileNotFoundError(errno.ENOENT, "No such file in the bot's upload", os.fspath(path))
    if hint and (spelling := spelling_of(os.fsdecode(path))):
        error.add_note(spelling)
    raise error


def _refuse(path: Any, *args: Any, **options: Any) -> NoReturn:
    raise PermissionError(errno.EACCES, "The sandbox only lets a bot open() files to read", path)


def _open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Any = None,
) -> IO[Any]:
    if isinstance(file, int) or set(mode) - set("rbt"):
        _refuse(file)
    if (name := _name(file)) not in sizes:
        raise IsADirectoryError(errno.EISDIR, "Is a directory", os.fspath(file))
    content = io.BytesIO(read(name))
    content.name = os.fspath(file)
    stream = io.BufferedReader(content)
    if "b" in mode:
        return stream
    return io.TextIOWrapper(
        stream, "utf-8" if encoding in (None, "locale") else encoding, errors, newline
    )


def _stat(path: Any, **options: Any) -> os.stat_result:
    name = _name(path)
    mode = stat.S_IFREG | 0o444 if name in sizes else stat.S_IFDIR | 0o555
    return os.stat_result((mode, abs(hash(name)), 0, 1, 0, 0, sizes.get(name, 0), 0, 0, 0))


def _access(path: Any, mode: int, **options: Any) -> bool:
    try:
        _name(path, hint=False)
    except FileNotFoundError:
        return False
    return not mode & os.W_OK


def _folder_name(path: Any) -> str:
    if (name := _name(path)) in sizes:
        raise NotADirectoryError(errno.ENOTDIR, "Not a directory", os.fspath(path))
    return name


def _chdir(path: Any) -> None:
    global _folder
    _folder = f"{ROOT}/{_folder_name(path)}".rstrip("/")


def _listdir(path: Any = ".") -> list[str]:
    prefix = f"{_folder_name(path)}/".lstrip("/")
    inside = (file.removeprefix(prefix) for file in sizes if file.startswith(prefix))
    return sorted({file.partition("/")[0] for file in inside})


class _Entry:
    def __init__(self, folder: Any, name: str) -> None:
        self.name, self.path = name, os.path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, **options: Any) -> os.stat_result:
        return _stat(self.path)

    def is_file(self, **options: Any) -> bool:
        return _name(self.path) in sizes

    def is_dir(self, **options: Any) -> bool:
        return not self.is_file()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class _Scan(nullcontext, Iterator):
    def __init__(self, path: Any = ".") -> None:
        super().__init__(self)
        self._entries = (_Entry(path, name) for name in _listdir(path))

    def __next__(self) -> _Entry:
        return next(self._entries)

    def close(self) -> None:
        self._entries.close()
