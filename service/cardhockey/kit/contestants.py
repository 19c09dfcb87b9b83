"""From what an author types, such as `counter` or `mine.py`, to a bot that is ready to play."""

import sys
from bdb import BdbQuit
from collections.abc import Callable, Hashable
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from typing import NamedTuple

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.config import typed_path
from cardhockey.engine import Move, View
from cardhockey.kit import KitError
from cardhockey.runners.keeper import Keeper
from cardhockey.runners.loading import describe, load_class
from cardhockey.runners.process import Limits
from cardhockey.runners.proxy import HostedBot
from cardhockey.runners.registry import warm_up
from cardhockey.runners.sources import Source, find_sources, source_at


class Contender(NamedTuple):
    """A bot that has been found, and not yet loaded."""

    label: str  # as it was typed
    id: str
    source: Source | None  # None for a house bot


def find(text: str) -> Contender:
    """A house bot, an installed one, a file or a folder. `FILE:CLASS` picks one of several."""
    label = text.strip()
    name = label.lower().removeprefix("bot:")
    if name in HOUSE_BOTS:
        return Contender(name, name, None)
    installed = find_sources("", taken=HOUSE_BOTS)
    path, _, attribute = label.rpartition(":")
    try:
        source = (
            _at(label)
            or (_at(path, attribute) if attribute.isidentifier() else None)
            or installed.get(name)
        )
    except OSError as error:
        raise KitError(f"{label} cannot be read: {error.strerror}.") from None
    if source is None:
        known = ", ".join([*HOUSE_BOTS, *installed])
        raise KitError(
            f"There is no bot {label!r}. Give a .py file, a folder with bot.py, or one of {known}."
        )
    return Contender(label, source.id or "unnamed", source)


def _at(text: str, attribute: str = "") -> Source | None:
    if not text:
        return None
    path = typed_path(text)
    return source_at(path, attribute) or source_at(Path(f"{path}.py"), attribute)


class Contestant:
    """A loaded bot. With `limits` it runs as on a server; with None, in this process."""

    def __init__(self, contender: Contender, limits: Limits | None) -> None:
        self.label, self.id, source = contender
        self._hosted: HostedBot | None = None
        self._make: Callable[[], Bot]
        self._instances: dict[Hashable, Bot] = {}
        if source is None:
            warm_up(HOUSE_BOTS[self.id])
            self._make = lambda: _EachSeat(HOUSE_BOTS[self.id].make)
        elif limits is None:
            kind = _load_here(source)
            self._make = lambda: _Guarded(_EachSeat(kind))
        else:
            self._hosted = HostedBot(Keeper(source, limits, show_output=True))
            try:
                self._hosted.keeper.wait_until_loaded()
            except BotFault as fault:
                raise KitError(fault.detail) from None

    def join(self, match: Hashable) -> Bot:
        """The bot for a match, whichever seats it holds there."""
        if self._hosted:
            return self._hosted.seat(match)
        if match not in self._instances:
            self._instances[match] = self._make()
        return self._instances[match]

    def leave(self, match: Hashable) -> None:
        if self._hosted:
            self._hosted.release(match)
        self._instances.pop(match, None)

    def close(self) -> None:
        if self._hosted:
            self._hosted.keeper.close()


def _load_here(source: Source) -> type[Bot]:
    if source.path:
        _refuse_shadowed_modules(Path(source.path).parent)
    try:
        with redirect_stdout(sys.stderr):
            return load_class(source)
    except (Exception, SystemExit) as error:
        raise KitError(f"{source.name} did not load.\n{describe(error)}") from None


def _refuse_shadowed_modules(folder: Path) -> None:
    """Two versions of a bot, each with its `helpers.py`, would both get the first one's."""
    for name, module in list(sys.modules.items()):
        loaded = getattr(module, "__file__", None)
        for own in (folder / f"{name}.py", folder / name / "__init__.py"):
            if loaded and name.isidentifier() and own.is_file() and not own.samefile(loaded):
                raise KitError(f"{own} and {loaded} cannot share a process. Drop --in-process.")


class _EachSeat(Bot):
    def __init__(self, make: Callable[[], Bot]) -> None:
        self._make = make
        self._seats: list[Bot | None] = [None] * 4

    def choose(self, view: View, rng: Random) -> Move:
        seat = view.seat
        bot, self._seats[seat] = self._seats[seat], None  # one that raises is not used again
        if bot is None:
            bot = self._make()
        move = bot.choose(view, rng)
        self._seats[seat] = bot
        return move


class _Guarded(Bot):
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def choose(self, view: View, rng: Random) -> Move:
        try:
            with redirect_stdout(sys.stderr):  # standard output is for the result
                return self._bot.choose(view._replace(options=dict(view.options)), rng)
        except BdbQuit:
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            raise BotFault("crash", describe(error)) from None
