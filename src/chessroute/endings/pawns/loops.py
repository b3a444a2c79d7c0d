"""Hot loops that are written once, and run either compiled or on NumPy.

`for i in rows()` goes through the 64 words of a table one by one when it is compiled. Otherwise it runs once,
with a slice. So its body has no branch on a word, and never changes in place what it has read from a table.
"""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from chessroute.kernels.choice import kernels_pay

_Function = TypeVar("_Function", bound=Callable[..., Any])

Int64: TypeAlias = Any
"""A set of squares, a bit for each, or a number. Within `rows` it can be an array of them."""
Int64Array: TypeAlias = NDArray[np.int64]

_unregistered: list[Callable[..., Any]] = []


def rows() -> Iterable[Any]:
    return (slice(None),)


def any_set(word: Int64) -> bool:
    return bool(np.count_nonzero(word))


def inner(function: _Function) -> _Function:
    """Marks a function that compiled loops may call. It allocates nothing, and stays callable from Python."""
    _unregistered.append(function)
    return function


def runs_compiled() -> bool:
    """Hardly any proof is so short that Numba would not pay."""
    return kernels_pay(float("inf"))


def run(loop: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a loop, compiled if that can be done."""
    return _compiled(loop)(*arguments) if runs_compiled() else run_plain(loop, *arguments)


def run_plain(function: Callable[..., Any], *arguments: Any) -> Any:
    # Hashing and the search for a lowest bit rely on products that wrap round.
    with np.errstate(over="ignore"):
        return function(*arguments)


@cache
def _compiled(loop: Callable[..., Any]) -> Callable[..., Any]:
    from numba.extending import register_jitable

    from chessroute.kernels.jit import kernel

    _overload_rows()
    # Without `_nrt`, Numba does not count the references to each slice.
    while _unregistered:
        register_jitable(_nrt=False)(_unregistered.pop())
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return kernel(loop, crc32(b"".join(text for text in sources if b"@inner" in text)), _nrt=False)


@cache
def _overload_rows() -> None:
    from numba.extending import overload

    overload(rows)(lambda: lambda: range(64))
    overload(any_set)(lambda word: lambda word: word != 0)
