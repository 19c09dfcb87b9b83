"""Giving a bot's file what it would have if it were run as a script from its own folder."""

import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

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
