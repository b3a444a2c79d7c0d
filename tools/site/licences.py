"""The page that says whose work the site holds, with each licence and the way to each source."""

import json
import re
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from jinja2 import Template

from chessroute.web.assets import FONTS
from tools.downloads import npm_files, wheel_bytes
from tools.pins import LICENCE_TEXTS, NUMPY, PYODIDE, ROOT, STOCKFISH, STOCKFISH_SOURCE, Wheel, wheels
from tools.site.archives import Files, files_in, tarred, unzipped, without
from tools.site.parts import PACKAGE

_OWN_SOURCE = "licences/chessroute-source.tar.gz"
# The libraries that are linked into Pyodide, whose package carries no notices. SQLite and xz ask for none.
_LINKED = {
    "bzip2": ("bzip2-1.0.6", "Julian R Seward", "https://sourceware.org/bzip2/"),
    "Expat": (
        "MIT",
        "Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers",
        "https://libexpat.github.io",
    ),
    "HACL": (
        "MIT",
        "INRIA, CMU, Microsoft Corporation and the HACL* contributors",
        "https://github.com/hacl-star/hacl-star",
    ),
    "hiwire": ("MPL-2.0", "", "https://github.com/pyodide/hiwire"),
    "libffi": ("MIT", "Anthony Green, Red Hat, Inc. and others", "https://github.com/libffi/libffi"),
    "mimalloc": ("MIT", "Microsoft Corporation, Daan Leijen", "https://github.com/microsoft/mimalloc"),
    "mpdecimal": ("BSD-2-Clause", "Stefan Krah", "https://www.bytereef.org/mpdecimal/"),
    "musl": ("MIT", "Rich Felker and others", "https://musl.libc.org"),
    "zlib": ("Zlib", "Jean-loup Gailly and Mark Adler", "https://zlib.net"),
    "zstd": ("BSD-3-Clause", "Meta Platforms, Inc. and affiliates", "https://github.com/facebook/zstd"),
}


class _Work(NamedTuple):
    name: str
    version: str
    licence: bytes
    source: str

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()

    @property
    def licence_path(self) -> str:
        return f"licences/{self.name.lower().replace(' ', '-')}.txt"


def licence_files(build: str) -> tuple[Files, Files]:
    """The page with the licences, which are kept for use offline; and the sources, which are not."""
    works, sources = _works(), {_OWN_SOURCE: tarred(_own_source())}
    for wheel in wheels():
        # A pure wheel is its own source.
        source = f"licences/{wheel.url.rpartition('/')[2]}"
        if wheel == NUMPY:
            source = f"https://pypi.org/project/numpy/{wheel.version}/#files"
        else:
            sources[source] = wheel_bytes(wheel)
        works.append(_Work(wheel.name, wheel.version, _licence_in(wheel), source))
    template = Template(
        Path(__file__).with_suffix(".html").read_text("utf-8"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = template.render(works=works, build=build).encode()
    return {work.licence_path: work.licence for work in works} | {"licences.html": page}, sources


def _works() -> list[_Work]:
    texts = {
        path.removeprefix("licenses/").removesuffix(".json"): json.loads(data)["licenseText"].encode()
        for path, data in npm_files(LICENCE_TEXTS).items()
    }

    def notice(licence: str, holders: str) -> bytes:
        """The licence's standard text, under the holders' names in place of its blank for them."""
        text = re.sub(rb"Copyright \(c\) <year> <.*\n+", b"", texts[licence])
        return f"Copyright (c) {holders}\n\n".encode() * bool(holders) + text

    runtime = json.loads(npm_files(PYODIDE)["pyodide-lock.json"])["info"]
    python, emscripten = runtime["python"], runtime["platform"].removeprefix("emscripten_").replace("_", ".")
    return [
        _Work("chessroute", version("chessroute"), (ROOT / "LICENSE").read_bytes(), _OWN_SOURCE),
        _Work(
            "Stockfish.js",
            STOCKFISH.version,
            npm_files(STOCKFISH)["Copying.txt"],
            STOCKFISH_SOURCE,
        ),
        _Work(
            "Pyodide",
            PYODIDE.version,
            texts["MPL-2.0"],
            f"https://github.com/pyodide/pyodide/tree/{PYODIDE.version}",
        ),
        _Work("Python", python, texts["Python-2.0.1"], f"https://github.com/python/cpython/tree/v{python}"),
        _Work(
            "Emscripten",
            emscripten,
            notice("MIT", "the Emscripten authors"),
            f"https://github.com/emscripten-core/emscripten/tree/{emscripten}",
        ),
        *(_Work(name, "", notice(*terms), source) for name, (*terms, source) in _LINKED.items()),
        _Work(
            "Source Sans Pro",
            "",
            FONTS["Regular"].with_name("LICENSE.txt").read_bytes(),
            "https://github.com/adobe-fonts/source-sans",
        ),
    ]


def _own_source() -> Files:
    """All that it takes to build this site again, and to make the data that it ships."""
    folders = {"src/chessroute": PACKAGE, "tools": ROOT / "tools"}
    singles = ("LICENSE", "README.md", "pyproject.toml", "run.py", "uv.lock", "hatch_build.py")
    files = {
        f"{place}/{path}": data
        for place, folder in folders.items()
        for path, data in without(files_in(folder), ["stockfish"]).items()
    }
    files |= {name: (ROOT / name).read_bytes() for name in singles}
    return {f"chessroute/{path}": data for path, data in files.items()}


def _licence_in(wheel: Wheel) -> bytes:
    """Every licence that it carries, one after another."""
    found = [
        f"==> {path} <==\n\n".encode() + data
        for path, data in unzipped(wheel_bytes(wheel)).items()
        if re.search(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", path)
    ]
    assert found, f"{wheel.name} carries no licence"
    return b"\n\n".join(found)
