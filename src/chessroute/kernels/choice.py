"""The choice between plain Python and a compiled kernel, made without loading Numba."""

import os
import sys
from functools import cache
from importlib import import_module

from chessroute.notices import notify

UNNOTICED_SECONDS = 0.008
"""Half a frame of a game. Shorter routes are no reason to pause and load Numba, however many there are."""

_LOAD_SECONDS = 0.6
_CALL_SECONDS = 0.0002
_JIT = "chessroute.kernels.jit"

_seconds_gone_plain = 0.0


def kernels_pay(seconds_in_plain_python: float) -> bool:
    """Whether to give this much work to a kernel.

    Loading Numba is worth it once the plain work, with all that went before, costs as much.
    CHESSROUTE_KERNELS=never or always settles the matter. Where Numba is missing, broken or
    switched off, the answer is always no.
    """
    global _seconds_gone_plain
    setting = os.environ.get("CHESSROUTE_KERNELS")
    if setting in ("never", "always"):
        return setting == "always" and _numba_loads()
    if seconds_in_plain_python < _CALL_SECONDS:
        return False
    _seconds_gone_plain += seconds_in_plain_python
    return (_seconds_gone_plain > _LOAD_SECONDS or _JIT in sys.modules) and _numba_loads()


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
