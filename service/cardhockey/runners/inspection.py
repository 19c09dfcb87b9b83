"""Finding the bot in a module, and telling its author what went wrong in it.

This also runs inside the sandbox, so it imports only the standard library and `bots`.
"""

import importlib
import inspect
import traceback
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from cardhockey.bots.base import Bot

MAX_DETAIL = 4_000

_PLUMBING = (str(Path(__file__).parent), "<frozen importlib", importlib.__file__)


class NotABot(Exception):
    """The code ran, but it does not define one bot."""


class SeveralBots(NotABot):
    def __init__(self, name: str, classes: list[str]) -> None:
        super().__init__(f"{name} defines several bots: {', '.join(classes)}. Keep one.")
        self.classes = classes


def find_class(module: ModuleType, name: str, attribute: str = "") -> type[Bot]:
    """The bot called `attribute`, or else the only one. Errors call the module `name`."""
    kind = _named(module, name, attribute) if attribute else _only_bot(module, name)
    if inspect.isabstract(kind):
        missing = ", ".join(sorted(kind.__abstractmethods__))
        raise NotABot(
            f"{kind.__name__} has no method {missing}. Add `def choose(self, view, rng)`."
        )
    return kind


def describe(error: BaseException) -> str:
    """A traceback without the frames that only led to the bot."""
    if isinstance(error, NotABot):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = _own_frames(error)
    return "".join(report.format()).rstrip()


def own_stack(error: BaseException) -> str:
    return "".join(traceback.format_list(_own_frames(error))).rstrip()


def shorten(detail: str) -> str:
    text = detail.encode(errors="replace").decode()
    half = MAX_DETAIL // 2
    return text if len(text) <= MAX_DETAIL else f"{text[:half]}\n...\n{text[-half:]}"


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(_PLUMBING)]


def _named(module: ModuleType, name: str, attribute: str) -> type[Bot]:
    try:
        kind = attrgetter(attribute)(module)
    except AttributeError:
        raise NotABot(f"{name} defines no {attribute}.") from None
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise NotABot(f"{attribute} is not a subclass of cardhockey.bots.Bot.")
    return kind


def _only_bot(module: ModuleType, name: str) -> type[Bot]:
    """The module's one bot. Those that it imports count only if it defines none itself."""
    values = vars(module).values()
    bots = {kind for kind in values if isinstance(kind, type) and issubclass(kind, Bot)}
    own = {kind for kind in bots if kind.__module__ == module.__name__}
    own = own or {kind for kind in bots if not kind.__module__.startswith("cardhockey.")}
    leaves = own - {base for kind in own for base in kind.__mro__[1:]}
    if not leaves:
        raise NotABot(f"{name} defines no subclass of cardhockey.bots.Bot.")
    if len(leaves) > 1:
        raise SeveralBots(name, sorted(kind.__name__ for kind in leaves))
    return leaves.pop()
