"""The routes. Each module here is loaded, and its `install(app, site)` called if it has one."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
