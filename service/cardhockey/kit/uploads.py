"""The bytes that stand for a bot: what `bot submit` sends, and what the sandbox runs."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from cardhockey.kit import KitError
from cardhockey.runners.loading import file_beside
from cardhockey.submissions.rules.archives import (
    ENVIRONMENT_MARKS,
    ENVIRONMENT_PARTS,
    LITTER,
    zip_of,
)
from cardhockey.submissions.rules.languages import is_package
from cardhockey.submissions.rules.packages import (
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    Package,
    read_package,
)
from cardhockey.submissions.rules.refusals import UploadError

_RELATIVE_FILE = re.compile(r"""(?:from|import|require)[ (]*["'](\.\.?/[^"'\n]{1,200})""")


def upload_of(path: Path) -> bytes:
    """A file as it is, or a folder as a zip. The same files always give the same zip."""
    try:
        if path.is_dir():
            files, name = dict(_contents_of(path)), path.resolve().name
            top = f"{name}/" if is_package(name, files) else ""  # it may import itself by name
            return zip_of((top + file, content) for file, content in files.items())
        with path.open("rb") as file:
            return file.read(MAX_UPLOAD_BYTES + 1)  # enough to be refused
    except OSError as error:
        raise KitError(f"{error.filename or path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise KitError(f"A file in {path} has a name that is not UTF-8. Rename it.") from None


def package_of(path: Path) -> Package:
    try:
        return read_package(upload_of(path))
    except UploadError as error:
        raise KitError(f"{path.name}: {error}") from None


def left_behind(path: Path) -> list[str]:
    """The neighbours that a single file imports or names, which are not uploaded with it."""
    if path.is_dir() or (package := package_of(path)).chosen:
        return []
    if package.kind == "javascript":
        return sorted(set(_RELATIVE_FILE.findall(package.files[package.main].decode())))
    if package.main != "bot.py":
        return []
    try:
        nodes = list(ast.walk(ast.parse(package.files[package.main].decode())))
        neighbours = {each.name for each in path.parent.iterdir() if each.is_file()}
    except (SyntaxError, ValueError, RecursionError, MemoryError, OSError):
        return []  # the sandbox gives the better report
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    modules = {name.partition(".")[0] for node in nodes for name in _imported_by(node)}
    helpers = (file_beside(path, name) for name in modules - sys.stdlib_module_names)
    names = {str(helper.relative_to(path.parent)) for helper in helpers if helper}
    return sorted((names | neighbours.intersection(texts)) - {path.name})


def _imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, ast.ImportFrom) and node.module else []


def _contents_of(folder: Path) -> Iterator[tuple[str, bytes]]:
    size = 0
    for count, path in enumerate(_files_in(folder), 1):
        size += path.stat().st_size
        if count > MAX_FILES or size > MAX_UNPACKED_BYTES:
            raise KitError(
                f"{folder} holds more than {MAX_FILES} files or {MAX_UNPACKED_BYTES >> 20} MB,"
                f" counting as far as {path.name}. Give the bot a folder of its own."
            )
        yield path.relative_to(folder).as_posix(), path.read_bytes()


def _is_environment(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in ENVIRONMENT_MARKS)


def _files_in(folder: Path) -> Iterator[Path]:
    """Hidden files are left out, since that is where people keep their secrets."""
    is_environment = _is_environment(folder)  # one that was made in the bot's own folder
    for path in sorted(folder.iterdir()):
        if is_environment and path.name.lower() in ENVIRONMENT_PARTS:
            continue
        if path.name.startswith(".") or path.name == "node_modules" or LITTER.fullmatch(path.name):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not _is_environment(path):
            if path.is_symlink():
                raise KitError(f"{path} is a link to a folder. Put the folder itself there.")
            yield from _files_in(path)
