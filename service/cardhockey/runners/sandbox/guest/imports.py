"""Importing the bot's own modules."""

import linecache
import marshal
import sys
from binascii import a2b_base64
from importlib import import_module
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec
from types import CodeType, ModuleType
from typing import Any

import wit_world as host

from cardhockey.runners.inspection import NotABot
from cardhockey.runners.sandbox.guest import files

_hidden: dict[str, ModuleType] = {}  # standard modules whose names the bot's own have taken


def compile_file(name: str) -> CodeType:
    return compile(files.read(name).decode(), _label(name), "exec", dont_inherit=True)


def import_main(main: str) -> ModuleType:
    """Run the bot's main file. As for a script, the modules beside it come before all others."""
    package, slash, own = main.rpartition("/")
    for file in files.sizes:
        name = file.removeprefix(package + slash).removesuffix("/__init__.py").removesuffix(".py")
        if file.endswith(".py") and name in sys.modules:
            _hide(name, file, is_main=file == main)
    name = own.removesuffix(".py").removesuffix(".ipynb").replace(".", "_")
    if package:
        files.start_in(package)
        sys.path.insert(0, f"{files.ROOT}/{package}")
        name = f"{package}/{name}".replace("/", ".").removesuffix(".__init__")
    _Importer.main = ("cardhockey_bot" if name in sys.modules else name, main)
    return import_module(_Importer.main[0])


def prepare_traceback() -> None:
    """Put back what `traceback` relies on, and give it the bot's source."""
    sys.modules.update(_hidden)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    for name in _Importer.imported:
        lines = files.read(name).decode().split("\n")
        linecache.cache[_label(name)] = (0, None, [f"{line}\n" for line in lines], _label(name))


def install() -> None:
    sys.meta_path[:] = [BuiltinImporter, _Importer(), FrozenImporter]
    sys.path[:] = [files.ROOT]


def _label(file: str) -> str:
    """What a traceback calls it."""
    return file.removesuffix(".py") if ".ipynb, cell " in file else file


def _hide(name: str, file: str, *, is_main: bool) -> None:
    if is_main or name == "__main__":
        return
    if name == "cardhockey" or name in sys.builtin_module_names:
        raise NotABot(f"{file} has the same name as the built-in module {name}. Rename it.")
    for loaded in [each for each in sys.modules if each.partition(".")[0] == name]:
        _hidden[loaded] = sys.modules.pop(loaded)


class _Importer:
    main = ("", "")  # the module's name, and its file
    imported: list[str] = []  # noqa: RUF012

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name == self.main[0] and not self.main[1].endswith("/__init__.py"):
            return self._spec(name, self.main[1])
        for folder in path or sys.path:
            stem = files.absolute(f"{folder or '.'}/{name.rpartition('.')[2]}")
            inside = stem.removeprefix(f"{files.ROOT}/")
            if f"{inside}/__init__.py" in files.sizes:
                return self._spec(name, f"{inside}/__init__.py", stem)
            if f"{inside}.py" in files.sizes:
                return self._spec(name, f"{inside}.py")
            if files.is_folder(inside):
                return self._spec(name, "", stem)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if not (file := module.__spec__.loader_state):
            return
        if file == self.main[1]:
            sys.modules["__main__"] = module  # where a pickle made by running it seeks its classes
        # A notebook has become a list of its cells' files.
        for part in files.read(file).decode().splitlines() if file.endswith(".ipynb") else [file]:
            self.imported.append(part)
            code = a2b_base64(host.read_code(part))
            exec(marshal.loads(code) if code else compile_file(part), module.__dict__)

    def _spec(self, name: str, file: str, folder: str = "") -> ModuleSpec:
        spec = ModuleSpec(name, self, origin=f"{files.ROOT}/{file}", loader_state=file)
        spec.has_location = bool(file)
        spec.submodule_search_locations = [folder] if folder else None
        return spec
