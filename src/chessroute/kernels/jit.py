"""How kernels are compiled and kept. Importing this module loads Numba.

The cache overrides private members of Numba, so pyproject.toml bounds its version to what is tested.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from inspect import isfunction
from pathlib import Path
from typing import Any, cast
from zlib import crc32

import numba
from numba.core import caching, event, registry, serialize
from numba.extending import overload

from chessroute.kernels import intrinsics  # noqa: F401
from chessroute.kernels.interrupts import interrupt_held
from chessroute.kernels.kernel import COMPILED_FORMS
from chessroute.notices import notify

SWITCHED_ON = not numba.config.DISABLE_JIT

# Kernels allocate nothing, so Numba need not count references to their arrays, nor check for a zero divisor.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}

_MOST_INLINED = 20
"""A kernel with few callees is made one function, which is quicker. With many, that is slow to compile."""

_taught: set[Callable[..., Any]] = set()
_notify_once = cache(notify)


def compile_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, keep the result on disk if that can be done, and run without the GIL."""
    called = _with_callees(function)
    with interrupt_held():
        for each in called:
            _teach(each, inline=len(called) <= _MOST_INLINED)
    dispatcher: Any = numba.njit(function, nogil=True, **_OPTIONS)
    dispatcher.compile = interrupt_held()(dispatcher.compile)
    # Numba would notice a change only in the function's own file.
    files = sorted({COMPILED_FORMS[each].__code__.co_filename for each in called})
    try:
        dispatcher._cache = _ForgivingCache(function, crc32(b"".join(Path(at).read_bytes() for at in files)))
    except (RuntimeError, OSError):
        _announce_no_cache()
    return cast(Callable[..., Any], dispatcher)


def _with_callees(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The kernel, and all those that it may come to call."""
    called = [function]
    for caller in called:
        for named in map(caller.__globals__.get, caller.__code__.co_names):
            if isfunction(named) and named in COMPILED_FORMS and named not in called:
                called.append(named)
    return called


def _teach(function: Callable[..., Any], *, inline: bool) -> None:
    """Let compiled code call this kernel."""
    if function in _taught:
        return
    _taught.add(function)
    overload(function, jit_options=_OPTIONS | {"forceinline": inline}, strict=False)(
        lambda *_: COMPILED_FORMS[function]
    )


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
                "chessroute is compiling its search for this machine; this takes up to 20 seconds, once"
            )

    def on_end(self, compilation: Any) -> None:
        """Numba requires this method; there is nothing to say."""


event.register("numba:compile", _CompileListener())
# Numba would put off half of its loading until the first kernel is called.
registry.cpu_target.target_context.refresh()
