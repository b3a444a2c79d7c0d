"""The Stockfish that comes with chessroute: the static site's WebAssembly build, run by wasmtime."""

import ctypes
import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import wasmtime

from chessroute.engine.process import awaited
from chessroute.files.cache import Cache
from chessroute.model.errors import EngineError

_HERE = Path(__file__).parent
WASM = _HERE / "stockfish" / "stockfish.wasm"
"""Not in the repository: `tools/bundle_engine.py` puts it here when the package is built."""

_NAME = "the bundled Stockfish"
_START, _MAIN, _COMMAND, _FREE, _MALLOC, _MEMORY = "stuxzr"
"""Its exports, as its script names them."""
_STOP, _OUTPUT_LENGTH, _OUTPUT = 8, 12, 16
"""Addresses in the memory of host.wat."""

_idle: list["_Instance"] = []


def tell(commands: str) -> str:
    """Carry out UCI commands, one on each line, and give all that the engine says.

    They must set all that they rely on, since any idle instance may take them: one costs more to start than
    most searches do. Threads that ask at once each get their own, and one that fails is dropped.
    """
    try:
        instance = _idle.pop()
    except IndexError:
        instance = _Instance(*_compiled())
    try:
        said = awaited(_NAME, lambda: instance.carry_out(commands))
    except BaseException:
        instance.stop()
        raise
    _idle.append(instance)
    return said


class _Instance:
    def __init__(
        self,
        runtime: wasmtime.Engine,
        stockfish: wasmtime.Module,
        relay: wasmtime.Module,
        host: wasmtime.Module,
    ) -> None:
        self._store = store = wasmtime.Store(runtime)
        store.set_wasi(wasmtime.WasiConfig())
        linker = wasmtime.Linker(runtime)
        linker.define_wasi()
        linker.define_instance(store, "a", linker.instantiate(store, relay))
        # Among those that do nothing is the pause to hear "stop", so a command returns only when it is done.
        linker.define_unknown_imports_as_default_values(store, stockfish)
        engine = linker.instantiate(store, stockfish)
        linker.define_instance(store, "stockfish", engine)
        self._exports = cast(Any, engine.exports(store))
        shared: Any = linker.instantiate(store, host).exports(store)["memory"]
        self._shared = ctypes.addressof(shared.data_ptr(store).contents)
        self._exports[_START](store)
        self._exports[_MAIN](store, 0, 0)

    def carry_out(self, commands: str) -> str:
        store, exports, length = self._store, self._exports, self._word(_OUTPUT_LENGTH)
        text, length.value = commands.encode().replace(b"\n", b"\0") + b"\0", 0
        try:
            address = start = exports[_MALLOC](store, len(text))
            exports[_MEMORY].write(store, text, start)
            for command in commands.encode().split(b"\n"):
                exports[_COMMAND](store, address)
                address += len(command) + 1
            exports[_FREE](store, start)
        except (wasmtime.Trap, wasmtime.WasmtimeError):
            last_words = self._output().strip().rpartition("\n")[2][:200]
            raise EngineError(f"{_NAME} crashed{last_words and f' after: {last_words}'}") from None
        return self._output()

    def stop(self) -> None:
        """From any thread. A search ends at its next look at the clock."""
        self._word(_STOP).value = 1

    def _word(self, address: int) -> ctypes.c_uint32:
        return ctypes.c_uint32.from_address(self._shared + address)

    def _output(self) -> str:
        return ctypes.string_at(self._shared + _OUTPUT, self._word(_OUTPUT_LENGTH).value).decode()


@cache
def _compiled() -> tuple[wasmtime.Engine, wasmtime.Module, wasmtime.Module, wasmtime.Module]:
    runtime = wasmtime.Engine()
    try:
        stockfish = _kept_module(runtime, WASM.read_bytes())
    except (OSError, wasmtime.WasmtimeError):
        raise EngineError(
            "advice needs an engine, and the one that comes with chessroute is missing or damaged; install"
            " Stockfish (stockfishchess.org), or chessroute again while online (in a clone: `python run.py"
            " python -m tools.bundle_engine`)"
        ) from None
    relay, host = (wasmtime.Module.from_file(runtime, _HERE / name) for name in ("relay.wat", "host.wat"))
    return runtime, stockfish, relay, host


def _kept_module(runtime: wasmtime.Engine, wasm: bytes) -> wasmtime.Module:
    """Compiling takes a second. wasmtime itself refuses what another version or processor has made."""
    kept, key = Cache("engine"), hashlib.sha256(wasm).digest()
    with suppress(wasmtime.WasmtimeError):
        if code := kept.load(key):
            return wasmtime.Module.deserialize(runtime, code)
    module = wasmtime.Module(runtime, wasm)
    kept.save(key, bytes(module.serialize()))
    return module
