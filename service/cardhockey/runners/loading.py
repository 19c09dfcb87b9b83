"""Running a bot's code to get its class, as if it were a script in its own folder."""

import linecache
import os
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from cardhockey.bots.base import Bot
from cardhockey.runners.inspection import NotABot, SeveralBots, find_class
from cardhockey.runners.sources import Source
from cardhockey.submissions.rules.languages import can_name_package, is_package
from cardhockey.text import decode_source


def load_class(source: Source) -> type[Bot]:
    """For a file, this leaves the process in the bot's working folder."""
    module = _run_in_folder(Path(source.path)) if source.path else import_module(source.module)
    try:
        return find_class(module, str(source), source.attribute)
    except SeveralBots as error:
        example = f"{Path(str(source)).name}:{error.classes[0]}"
        raise NotABot(f"{str(error).removesuffix('.')}, or name it as in {example}.") from None


def public_cause(error: BaseException) -> str:
    """Why a bot did not load, with nothing of its code, paths or data."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        return f"It imports {error.name:.80}, which is not installed."
    if isinstance(error, NotABot):
        return "It does not define one bot."
    return f"It raised {type(error).__name__:.80}."


def _run_in_folder(path: Path) -> ModuleType:
    started_in = Path.cwd()
    os.chdir(path.parent)
    try:
        return _run_file(path)
    except FileNotFoundError as error:
        # Its paths may be meant from the folder that the command was run in.
        if isinstance(error.filename, str) and (started_in / error.filename).exists():
            os.chdir(started_in)
            with suppress(FileNotFoundError):
                return _run_file(path)
        raise


def _run_file(path: Path) -> ModuleType:
    text = decode_source(path.read_bytes())
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    install(module := BotModule(path))
    _join_package(module, path)
    try:
        exec(compile(text, str(path), "exec", dont_inherit=True), module.__dict__)
    except Exception as error:
        note_name_clash(path, error)
        raise
    return module


def _join_package(module: ModuleType, path: Path) -> None:
    """If the files beside it import each other as parts of a package, make their folder one."""
    folder = path.parent
    scripts = folder.glob("*.py") if path.name == "bot.py" else [path]
    if is_package(
        folder.name, {each.name: each.read_bytes() for each in scripts if each.is_file()}
    ):
        name = folder.name if can_name_package(folder.name) else "bot_package"
        if name not in sys.modules or isinstance(sys.modules[name], BotModule):
            sys.modules[name] = package = ModuleType(name)
            package.__path__ = [str(folder)]
        module.__package__ = name


# For a file whose own name is taken, as `random` is. Pickles may know any bot by it, too.
_SPARE_NAME = "cardhockey_bot"


class BotModule(ModuleType):
    def __init__(self, path: Path) -> None:
        # Under its file's name, the processes that it spawns can import it.
        super().__init__(path.stem if _can_go_by_name(path) else _SPARE_NAME)
        self.__file__ = str(path)


def install(module: BotModule) -> None:
    """Make this the bot that imports and pickles find."""
    sys.modules[module.__name__] = sys.modules[_SPARE_NAME] = module
    # A pickle that the file wrote when it was run as a script looks for its classes there.
    vars(sys.modules["__main__"])["__getattr__"] = partial(_defined_by, module)
    path = Path(module.__file__ or "")
    folder = str(path.parent)
    if path.name == "bot.py":
        sys.path[:] = [folder, *(each for each in sys.path if each != folder)]
    elif folder not in sys.path:
        sys.path.append(folder)  # last, since its neighbours may be bots called `numpy.py`


def file_beside(path: Path, name: str) -> Path | None:
    """The helper that this bot's author would expect `import name` to give."""
    files = (path.parent / f"{name}.py", path.parent / name / "__init__.py")
    return next((each for each in files if name.isidentifier() and each.is_file()), None)


def note_name_clash(path: Path, error: BaseException) -> None:
    """Explain an error that comes of a helper having another module's name."""
    if isinstance(error, ImportError):
        name = (error.name or "").partition(".")[0]
    elif isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        name = error.obj.__name__
    else:
        return
    if (own := file_beside(path, name)) and name in sys.modules:
        found = getattr(sys.modules[name], "__file__", None)
        if name in sys.stdlib_module_names or found != str(own):
            error.add_note(f"{own} clashes with another module called {name}. Rename the file.")


def _defined_by(module: BotModule, name: str) -> object:
    if name.startswith("__"):  # with the bot's `__file__`, every spawned process would run it
        raise AttributeError(name)
    return getattr(module, name)


def _can_go_by_name(path: Path) -> bool:
    if "." in path.stem:
        return False
    if path.stem in sys.modules:
        return isinstance(sys.modules[path.stem], BotModule)
    spec = find_spec(path.stem)
    return spec is None or spec.origin == str(path)
