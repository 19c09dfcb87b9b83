"""Running a bot's code to get its class."""

import linecache
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from cardhockey.bots.base import Bot, BotFault
from cardhockey.runners.inspection import NotABot, SeveralBots, find_class
from cardhockey.runners.sources import Source
from cardhockey.text import decode_source

# A file's own name could be that of a module in use, such as `random`.
_MODULE_NAME = "cardhockey_bot"


def load_class(source: Source) -> type[Bot]:
    module = _run_file(Path(source.path)) if source.path else import_module(source.module)
    try:
        return find_class(module, str(source), source.attribute)
    except SeveralBots as error:
        example = f"{Path(str(source)).name}:{error.classes[0]}"
        raise NotABot(f"{str(error).removesuffix('.')}, or name it as in {example}.") from None


def refuse_shadowed_modules(source: Source) -> None:
    """Two versions of a bot, each with its `helpers.py`, would both get the first one's."""
    folder = Path(source.path).parent
    for name, module in list(sys.modules.items()) if source.path else ():
        loaded = getattr(module, "__file__", None)
        for own in (folder / f"{name}.py", folder / name / "__init__.py"):
            if loaded and name.isidentifier() and own.is_file() and not own.samefile(loaded):
                why = f"{own} and {loaded} cannot share a process. Drop --in-process."
                raise BotFault("crash", why)


def _run_file(path: Path) -> ModuleType:
    text = decode_source(path.read_bytes())
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    # Last on the path, so that one bot's `numpy.py` cannot break its neighbours.
    sys.path.append(str(path.parent))
    module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
    module.__file__ = str(path)
    exec(compile(text, str(path), "exec", dont_inherit=True), module.__dict__)
    return module
