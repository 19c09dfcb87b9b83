"""Running a bot's code to get its class, and telling its author what went wrong in it."""

import inspect
import linecache
import sys
import tokenize
import traceback
from importlib import import_module
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from cardhockey.bots.base import Bot, BotFault
from cardhockey.runners.sources import Source
from cardhockey.text import decode

# A file's own name could be that of a module in use, such as `random`.
_MODULE_NAME = "cardhockey_bot"
_PLUMBING = (str(Path(__file__).parent), "<frozen importlib")


class NotABot(Exception):
    """The code ran, but it does not define one bot."""


def load_class(source: Source) -> type[Bot]:
    module = _run_file(Path(source.path)) if source.path else import_module(source.module)
    kind = _named(module, source) if source.attribute else _only_bot(module, source)
    if inspect.isabstract(kind):
        missing = ", ".join(sorted(kind.__abstractmethods__))
        raise NotABot(
            f"{kind.__name__} has no method {missing}. Add `def choose(self, view, rng)`."
        )
    return kind


def refuse_shadowed_modules(source: Source) -> None:
    """Two versions of a bot, each with its `helpers.py`, would both get the first one's."""
    folder = Path(source.path).parent
    for name, module in list(sys.modules.items()) if source.path else ():
        loaded = getattr(module, "__file__", None)
        for own in (folder / f"{name}.py", folder / name / "__init__.py"):
            if loaded and name.isidentifier() and own.is_file() and not own.samefile(loaded):
                why = f"{own} and {loaded} cannot share a process. Drop --in-process."
                raise BotFault("crash", why)


def describe(error: BaseException) -> str:
    """A traceback without the frames that only led to the bot."""
    if isinstance(error, NotABot):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = _own_frames(error)
    return "".join(report.format()).rstrip()


def own_stack(error: BaseException) -> str:
    return "".join(traceback.format_list(_own_frames(error))).rstrip()


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(_PLUMBING)]


def _run_file(path: Path) -> ModuleType:
    data = path.read_bytes()
    text = decode(data, _declared_encoding(data))
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    # Last on the path, so that one bot's `numpy.py` cannot break its neighbours.
    sys.path.append(str(path.parent))
    module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
    module.__file__ = str(path)
    exec(compile(text, str(path), "exec", dont_inherit=True), module.__dict__)
    return module


def _declared_encoding(data: bytes) -> str | None:
    """What a `# coding:` line names, unless that is UTF-8, which Python assumes without one."""
    try:
        encoding, _ = tokenize.detect_encoding(BytesIO(data).readline)
    except SyntaxError:
        return None
    return None if encoding.startswith("utf-8") else encoding


def _named(module: ModuleType, source: Source) -> type[Bot]:
    try:
        kind = attrgetter(source.attribute)(module)
    except AttributeError:
        raise NotABot(f"{source} defines no {source.attribute}.") from None
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise NotABot(f"{source.attribute} is not a subclass of cardhockey.bots.Bot.")
    return kind


def _only_bot(module: ModuleType, source: Source) -> type[Bot]:
    """The module's one bot. Bots that it imports, or builds on, do not count."""
    own = {
        kind
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Bot) and kind.__module__ == module.__name__
    }
    leaves = own - {base for kind in own for base in kind.__mro__[1:]}
    if not leaves:
        raise NotABot(f"{source} defines no subclass of cardhockey.bots.Bot.")
    if len(leaves) > 1:
        names = sorted(kind.__name__ for kind in leaves)
        raise NotABot(
            f"{source} defines several bots: {', '.join(names)}."
            f" Keep one, or name it as in {Path(str(source)).name}:{names[0]}."
        )
    return leaves.pop()
