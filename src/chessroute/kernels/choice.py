"""The choice between plain Python and a compiled kernel, made without loading Numba."""

import os
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from threading import RLock
from typing import Any, TypeVar, cast

from chessroute.notices import notify

_Function = TypeVar("_Function", bound=Callable[..., Any])

_LOAD_SECONDS = 0.6
_CALL_SECONDS = 0.0002
_JIT = "chessroute.kernels.jit"

_seconds_gone_plain = 0.0

loading_ahead = RLock()
"""Held while kernels are loaded ahead of need. A first compilation is long, so small work does not wait."""


def kernels_pay(seconds_in_plain_python: float, call_seconds: float = _CALL_SECONDS) -> bool:
    """Whether to give this much work to a kernel. Less than `call_seconds` never is, and does not add up.

    Loading Numba is worth it once the plain work, with all that went before, costs as much.
    CHESSROUTE_KERNELS=never or always settles the matter. Where Numba is missing, broken or
    switched off, the answer is always no.
    """
    global _seconds_gone_plain
    setting = os.environ.get("CHESSROUTE_KERNELS")
    if setting in ("never", "always"):
        return setting == "always" and _numba_loads()
    if seconds_in_plain_python < call_seconds:
        return False
    if seconds_in_plain_python < _LOAD_SECONDS:
        if not loading_ahead.acquire(blocking=False):
            return False
        loading_ahead.release()
    _seconds_gone_plain += seconds_in_plain_python
    return (_seconds_gone_plain > _LOAD_SECONDS or _JIT in sys.modules) and _numba_loads()


def runnable(function: _Function, *, fast: bool) -> _Function:
    """The kernel, compiled if it is to be fast. `fast` comes from `kernels_pay`."""
    return cast(_Function, _compiled(function)) if fast else function


def unchecked(function: _Function, *example: Any) -> _Function:
    """The kernel compiled for these arguments. It saves looking at their types, so they must never differ."""
    dispatcher = _compiled(function)
    dispatcher(*example)
    return cast(_Function, dispatcher.get_overload(tuple(map(dispatcher.typeof_pyval, example))))


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    from chessroute.kernels.jit import compile_kernel

    return compile_kernel(function)


@cache
def _numba_loads() -> bool:
    from chessroute.kernels.interrupts import interrupt_held

    try:
        with interrupt_held():
            return bool(import_module(_JIT).SWITCHED_ON)
    except Exception as error:  # A broken or half-loaded Numba can raise anything.
        if not isinstance(error, ModuleNotFoundError) or error.name != "numba":
            notify(f"Numba does not load ({error}), so chessroute uses its slower plain search")
        return False
