"""Finding a bot's code without running any of it."""

import logging
import re
import unicodedata
from collections.abc import Collection, Iterator
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from cardhockey.config import ConfigError, typed_path

ENTRY_POINT_GROUP = "cardhockey.bots"
MAX_ID_LENGTH = 40

_log = logging.getLogger(__name__)


class Source(NamedTuple):
    """Where a bot's code is."""

    name: str
    path: str = ""  # a Python file, or else what is uploaded or run
    module: str = ""  # or a module that can be imported
    attribute: str = ""  # the class, where the module has several
    label: str = ""  # what was typed to find it
    command: tuple[str, ...] = ()  # a program that speaks the line protocol
    sandboxed: bool = False

    @property
    def is_house(self) -> bool:
        return not (self.path or self.module or self.command)

    @property
    def id(self) -> str:
        """`Zoë's Bot` is `zoes-bot`: an id has to be easy to type, and safe in a URL."""
        letters = unicodedata.normalize("NFKD", self.name.casefold())
        plain = re.sub(r"[^a-z0-9_\s.-]", "", letters)
        return re.sub(r"[\s.]+", "-", plain).strip("-_")[:MAX_ID_LENGTH]

    def __str__(self) -> str:
        return self.path or self.module


def source_at(path: Path, attribute: str = "") -> Source | None:
    """The bot that is this Python file, or this folder with a `bot.py`."""
    if path.is_file() and path.suffix.lower() == ".py":
        return Source(path.stem, str(path.absolute()), attribute=attribute)
    if (path / "bot.py").is_file():
        return Source(path.resolve().name, str(path.absolute() / "bot.py"), attribute=attribute)
    return None


def find_sources(folder: str, taken: Collection[str]) -> dict[str, Source]:
    """The bots in a folder and behind entry points, by id. Of two with one id, the first counts."""
    found: dict[str, Source] = {}
    for source in (*_in_folder(folder), *_behind_entry_points()):
        if not source.id:
            _log.warning("%s is not hosted. Put Latin letters or digits in its name.", source)
        elif source.id in taken or source.id in found:
            _log.warning(
                "%s is not hosted: there is a bot:%s already. Rename it.", source, source.id
            )
        else:
            found[source.id] = source
    return found


def _in_folder(folder: str) -> list[Source]:
    if not folder:
        return []
    try:
        paths = sorted(typed_path(folder).iterdir())
    except OSError as error:
        raise ConfigError(f"The bots folder {folder} cannot be read: {error.strerror}.") from None
    sources = []
    for path in paths:
        try:
            if not path.name.startswith(("_", ".")) and (source := source_at(path)):
                sources.append(source)
        except OSError as error:
            _log.warning("%s is not hosted: %s.", path, error.strerror)
    return sources


def _behind_entry_points() -> Iterator[Source]:
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        yield Source(point.name, module=point.module, attribute=point.attr or "")
