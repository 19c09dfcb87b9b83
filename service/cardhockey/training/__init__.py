"""Both games as environments to learn in. The names in `__all__` are public.

The sandbox has this module and `encoding`, so the environments are imported only when asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardhockey.training.encoding import action_of, move_of, observe

if TYPE_CHECKING:
    from cardhockey.training.environment import CardHockeyEnv, env
    from cardhockey.training.vector import vector_env

__all__ = ["CardHockeyEnv", "action_of", "env", "move_of", "observe", "vector_env"]

_MODULES = {"CardHockeyEnv": "environment", "env": "environment", "vector_env": "vector"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{__name__}.{name} needs cardhockey's `training` extra, and runs only outside the"
            f" sandbox. {error}.",
            name=error.name,
        ) from None
