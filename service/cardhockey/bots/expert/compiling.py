"""How the kernel becomes machine code."""

import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic, overload, register_jitable

F = TypeVar("F", bound=Callable[..., Any])

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_EDITION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def inlined(function: F) -> F:
    """Let compiled code call a function. Called from Python, it is still plain Python."""
    return register_jitable(forceinline=True, error_model="numpy")(function)


def compiled(*examples: object) -> Callable[[F], F]:
    """Compile a function now, for arguments like these, or load it from numba's cache."""
    signature = tuple(map(numba.typeof, examples))

    def compile_now(function: F) -> F:
        options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
        settings: Any = numba.config
        usual = settings.CACHE_DIR
        try:
            settings.CACHE_DIR = _cache_folder(function, usual)
            return cast(F, numba.njit(signature, cache=True, **options)(function))
        except (RuntimeError, OSError, EOFError, UnpicklingError):
            # No folder can be written, the disk is full, or the cache is damaged.
            return cast(F, numba.njit(signature, **options)(function))
        finally:
            settings.CACHE_DIR = usual

    return compile_now


def _cache_folder(function: Callable[..., Any], chosen: str) -> str:
    """A folder for each edition: numba misses changes to the files that a function calls into."""
    beside = Path(inspect.getfile(function)).with_name("__pycache__")
    home = os.path.expanduser("~/.cache")  # noqa: PTH111 (Path raises for a user with no home)
    for parent in filter(None, (chosen, str(beside), os.environ.get("XDG_CACHE_HOME", home))):
        folder = Path(parent, f"cardhockey-{_EDITION}")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            return str(folder)
    raise OSError("no folder can be written")


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set. Compiled, this is one instruction."""
    return (int(bits) & -int(bits)).bit_length() - 1


def _count_trailing_zeros(typing_context: Any, bits: Any, never_zero: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(*arguments)

    return bits(bits, numba.boolean), generate


_cttz: Any = intrinsic(_count_trailing_zeros)
overload(lowest_bit)(lambda bits: lambda bits: _cttz(bits, False))
