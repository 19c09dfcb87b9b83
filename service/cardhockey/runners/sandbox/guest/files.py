"""The bot's own files, as a read-only folder. The sandbox has no real file system."""

# pathlib is built on what is defined here, so it cannot be used.
# ruff: noqa: PTH100, PTH118

import builtins
import errno
import io
import os
import stat
from binascii import a2b_base64
from collections.abc import Iterator
from contextlib import nullcontext
from typing import IO, Any, NoReturn

import wit_world as host

ROOT = "/bot"

sizes: dict[str, int] = {}  # of each file, by its name inside ROOT

_WRITERS = "chmod link mkdir open remove rename replace rmdir symlink truncate unlink utime"
_folder = ROOT


def read(name: str) -> bytes:
    return a2b_base64(host.read_file(name))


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


def _name(path: Any) -> str:
    """The name inside ROOT of a file or folder that exists."""
    whole = absolute(path)
    name = whole[len(ROOT) + 1 :]
    if f"{whole}/".startswith(f"{ROOT}/") and (name in sizes or is_folder(name)):
        return name
    raise FileNotFoundError(errno.ENOENT, "No such file in the bot's upload", os.fspath(path))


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
        _name(path)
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
