"""The first Python that the build runs. It is installed as `encodings`, which Python imports first.

Python's own importer lists folders and reads files' dates. Both differ between machines, and
would move objects about in memory, which changes the fuel that a bot burns and the order of a set
of objects. This importer only opens files by name, so every build lays its memory out alike.
"""

import posix
import sys

ModuleSpec = type(sys.__spec__)  # importlib cannot be imported yet
PATH = posix.environ[b"PATH_AFTER_BOOT"].decode().split(":")


class Importer:
    def find_spec(self, name, path, target=None):
        if name == "sandbox_native":
            file = f"/0/{name}.cpython-314-wasm32-wasi.so"
            loader = sys.modules["_frozen_importlib_external"].ExtensionFileLoader(name, file)
            return ModuleSpec(name, loader, origin=file)
        for folder in path or PATH:
            stem = f"{folder}/{name.rpartition('.')[2]}"
            for file in (f"{stem}/__init__.py", f"{stem}.py"):
                if posix.access(file, posix.F_OK):
                    spec = ModuleSpec(name, self, origin=file)
                    spec.has_location = True
                    if file.endswith("/__init__.py"):
                        spec.submodule_search_locations = [stem]
                    return spec
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        descriptor = posix.open(module.__file__, posix.O_RDONLY)
        source = b""
        while chunk := posix.read(descriptor, 1 << 16):
            source += chunk
        posix.close(descriptor)
        exec(compile(source, module.__file__, "exec"), module.__dict__)


sys.meta_path[-1] = Importer()
sys.modules["site"] = type(sys)("site")  # the real one looks at folders
sys.modules["sandbox_boot"] = sys.modules.pop("encodings")
__import__("encodings")
