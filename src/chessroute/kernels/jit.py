"""How kernels are compiled and kept. Importing this module loads Numba."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core import caching, event, registry, serialize

from chessroute.kernels.interrupts import interrupt_held
from chessroute.notices import notify

_Function = TypeVar("_Function", bound=Callable[..., Any])

SWITCHED_ON = not numba.config.DISABLE_JIT

_notify_once = cache(notify)


def kernel(function: _Function, edition: int = 0, **options: object) -> _Function:
    """Compile on first use, keep the result on disk if that can be done, and run without the GIL.

    Numba notices changes only in the function's own file. `edition` stands for any others that it calls into.
    """
    dispatcher = numba.njit(function, nogil=True, **options)
    if SWITCHED_ON:
        dispatcher.compile = interrupt_held()(dispatcher.compile)
        try:
            dispatcher._cache = _ForgivingCache(function, edition)
        except (RuntimeError, OSError):
            _announce_no_cache()
    return cast(_Function, dispatcher)


class _Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """A cache entry with a checksum, since damaged machine code would crash, or give a wrong answer."""

    def reduce(self, compiled: Any) -> tuple[bytes, int]:
        entry = serialize.dumps(super().reduce(compiled))
        return entry, crc32(entry)

    def rebuild(self, context: Any, stored: tuple[bytes, int]) -> Any:
        entry, checksum = stored
        return super().rebuild(context, pickle.loads(entry)) if crc32(entry) == checksum else None


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache, in which what cannot be read is compiled again, and a failure to write is no error."""

    _impl_class = _Checksummed

    def __init__(self, function: Callable[..., Any], edition: int) -> None:
        super().__init__(function)
        self._edition = edition

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        return *super()._index_key(signature, codegen), self._edition

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # Saving reads the index first.
            _announce_no_cache()


def _announce_no_cache() -> None:
    _notify_once("the compiled search cannot be kept; set NUMBA_CACHE_DIR to a folder that can be written")


class _CompileListener(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("chessroute."):
            _notify_once(
                "chessroute is compiling its search for this machine; this takes a few seconds, once"
            )

    def on_end(self, compilation: Any) -> None:
        """Numba requires this method; there is nothing to say."""


event.register("numba:compile", _CompileListener())
# Numba would put off half of its loading until the first kernel is called.
registry.cpu_target.target_context.refresh()
