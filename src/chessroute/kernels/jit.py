"""How kernels are compiled. Importing this module loads Numba."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from chessroute.notices import notify

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile on first use, keep the result on disk, and run without the GIL."""
    try:
        return cast(_Function, numba.njit(function, cache=True, nogil=True))
    except RuntimeError:
        # Neither the install nor the user's cache folder is writable, so each run compiles afresh.
        return cast(_Function, numba.njit(function, nogil=True))


@cache
def _announce_compile() -> None:
    notify("chessroute is compiling its search for this machine; this takes a few seconds, once")


class _CompileListener(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("chessroute."):
            _announce_compile()

    def on_end(self, compilation: Any) -> None:
        """Numba requires this method; there is nothing to say."""


event.register("numba:compile", _CompileListener())
