"""Hot loops that are written once, and run either compiled or on NumPy.

`for i in rows()` goes through the 64 words of a table one by one when it is compiled. Otherwise it runs once,
with a slice. So its body has no branch on a word, and never changes in place what it has read from a table.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.kernels.choice import kernels_pay, runnable
from chessroute.kernels.kernel import compiled_form_of, kernel

Int64: TypeAlias = Any
"""A set of squares, a bit for each, or a number. Within `rows` it can be an array of them."""
Int64Array: TypeAlias = NDArray[np.int64]


@kernel
def rows() -> Iterable[Any]:
    return (slice(None),)


@kernel
def any_set(word: Int64) -> bool:
    return bool(np.count_nonzero(word))


@compiled_form_of(rows)
def _each_row() -> range:
    return range(64)


@compiled_form_of(any_set)
def _is_set(word: Int64) -> Any:
    return word != 0


def runs_compiled() -> bool:
    """Hardly any proof is so short that Numba would not pay."""
    return kernels_pay(float("inf"))


def run(loop: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a loop, compiled if that can be done."""
    return runnable(loop, fast=True)(*arguments) if runs_compiled() else run_plain(loop, *arguments)


def run_plain(function: Callable[..., Any], *arguments: Any) -> Any:
    # Hashing and the search for a lowest bit rely on products that wrap round.
    with np.errstate(over="ignore"):
        return function(*arguments)
