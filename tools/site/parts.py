"""The parts that the page downloads as it needs them: Python, each of its packages, and the engine."""

import re
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import chessroute
from chessroute.files.cache import Cache
from tools.downloads import npm_files, wheel_bytes
from tools.pins import PYODIDE, STOCKFISH, STOCKFISH_BUILD, wheels
from tools.site import archives, bytecode
from tools.site.archives import Files, digest, files_in, tarred, unzipped, without, zipped

PACKAGE = Path(chessroute.__file__).parent
FIRST_PARTS = ("pyodide", "chessroute")
"""Those that every call needs."""

_TITLES = {
    "pyodide": "Python",
    "numpy": "NumPy",
    "chess": "the rules of chess",
    "stockfish": "Stockfish",
    "book": "the masters' book",
}
_BOOK = "chessroute/adviser/schemes/masters/"
_STANDARD_LIBRARY = "python_stdlib.zip"
_UNUSED_BY_NUMPY = ("tests", "testing", "f2py", "include", "_examples", "_pyinstaller", "conftest.py")
_NEEDED_ONLY_TO_DEVELOP = re.compile(r"\.(pyi|pxd|a|c|h)$|\.dist-info/(?!METADATA)|^[^/]*\.data/")


class Part(NamedTuple):
    """One download. `title` is what the page calls it, and `modules` are what it lets Python import."""

    title: str
    data: bytes
    modules: tuple[str, ...]


def parts() -> dict[str, Part]:
    """Every part by name. One whose sources have not changed comes from the cache."""
    sources = _sources()
    # The way that a part is made is among what it is made from.
    recipe = {
        Path(each).name: Path(each).read_bytes() for each in (__file__, archives.__file__, bytecode.__file__)
    }
    recipe["python"] = PYODIDE.version.encode()
    keys = {name: (name, digest(files | recipe)) for name, files in sources.items()}
    cache = Cache("site")
    packed = {name: data for name in sources if (data := cache.load(keys[name]))}
    for name, files in _compiled({name: sources[name] for name in sources if name not in packed}).items():
        packed[name] = tarred(files)
        cache.save(keys[name], packed[name])
    return {
        name: Part(_TITLES.get(name, name), packed[name], _modules_in(files))
        for name, files in sources.items()
    }


def _sources() -> dict[str, Files]:
    engine = npm_files(STOCKFISH)
    own = without(files_in(PACKAGE), ("cli", "server", "static", "stockfish"))
    packages = {"chessroute": {f"chessroute/{path}": data for path, data in own.items()}}
    book = [path for path in packages["chessroute"] if path.startswith(_BOOK)]
    packages["book"] = {path: packages["chessroute"].pop(path) for path in book}
    metadata = f"Metadata-Version: 2.1\nName: chessroute\nVersion: {version('chessroute')}\n"
    packages["chessroute"]["chessroute.dist-info/METADATA"] = metadata.encode()
    for wheel in wheels():
        packages[wheel.name] = unzipped(wheel_bytes(wheel))
    packages["numpy"] = without(packages["numpy"], _UNUSED_BY_NUMPY)
    packages["markupsafe"] = {
        path: data for path, data in packages["markupsafe"].items() if not path.endswith(".so")
    }
    return {
        "pyodide": npm_files(PYODIDE),
        **{name: _needed_to_run(files) for name, files in packages.items()},
        "stockfish": {
            f"stockfish.{suffix}": engine[f"{STOCKFISH_BUILD}.{suffix}"] for suffix in ("js", "wasm")
        },
    }


def _needed_to_run(files: Files) -> Files:
    return {path: data for path, data in files.items() if not _NEEDED_ONLY_TO_DEVELOP.search(path)}


def _compiled(sources: dict[str, Files]) -> dict[str, Files]:
    if "pyodide" not in sources:
        return bytecode.compiled(sources, keeping_asserts="chessroute")
    library = unzipped(sources["pyodide"][_STANDARD_LIBRARY])
    found = bytecode.compiled(sources | {"pyodide": library}, keeping_asserts="chessroute")
    return found | {"pyodide": sources["pyodide"] | {_STANDARD_LIBRARY: zipped(found["pyodide"])}}


def _modules_in(files: Files) -> tuple[str, ...]:
    if f"{_BOOK}__init__.py" in files:
        return (_BOOK.strip("/").replace("/", "."),)
    return tuple(sorted({path.split("/")[0].removesuffix(".py") for path in files if path.endswith(".py")}))
