"""How the kernel becomes machine code."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic, overload, register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so it can do without numba's counting of references to arrays.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_EDITION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def inlined(function: F) -> F:
    """Let compiled code call a function. Called from Python, it is still plain Python."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def compiled(*examples: object) -> Callable[[F], F]:
    """Compile a function now, for arguments like these, or load it from numba's cache."""
    signature = tuple(map(numba.typeof, examples))

    def compile_now(function: F) -> F:
        # numba sees a change to a function's own file, but not to the files of those it calls.
        function.__qualname__ += f"_{_EDITION}"
        try:
            return cast(F, numba.njit(signature, nogil=True, cache=True, **_OPTIONS)(function))
        except (RuntimeError, OSError, EOFError, UnpicklingError):
            # No folder can be written, the disk is full, or the cache is damaged.
            return cast(F, numba.njit(signature, nogil=True, **_OPTIONS)(function))

    return compile_now


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set. Compiled, this is one instruction."""
    return (int(bits) & -int(bits)).bit_length() - 1


def _count_trailing_zeros(typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return bits(bits), generate


_cttz: Any = intrinsic(_count_trailing_zeros)
overload(lowest_bit)(lambda bits: lambda bits: _cttz(bits))
