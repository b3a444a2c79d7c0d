"""The page that says whose work the site holds, with each licence and the way to each source."""

import json
import re
from html import escape
from importlib.metadata import version
from typing import NamedTuple

from chessroute.web.assets import FONTS
from tools.downloads import npm_files, wheel_bytes
from tools.pins import LICENCE_TEXTS, NUMPY, PYODIDE, ROOT, STOCKFISH, STOCKFISH_SOURCE, Wheel, wheels
from tools.site.archives import Files, files_in, tarred, unzipped, without
from tools.site.parts import PACKAGE

_OWN_SOURCE = "licences/chessroute-source.tar.gz"
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <title>Licences · chessroute</title>
  <link rel="icon" href="men/white-knight.svg">
  <style>body {{ max-width: 42em; margin: 2em auto; padding: 0 1em; font: 1rem/1.5 sans-serif }}</style>
</head>
<body>
  <h1>Licences and source code</h1>
  <p><a href="./">This site</a> is free software, and comes with no warranty. You may copy and change it
  under the GNU General Public License, version 3. Its source code, and that of each work in it, is yours at
  no charge from the links below. It runs in your browser, and sends your games nowhere.</p>
  <ul>
{works}
  </ul>
  <p>The pieces are by Colin M. L. Burnett, and come with python-chess (“chess”).</p>
</body>
</html>
"""


class _Work(NamedTuple):
    name: str
    version: str
    licence: bytes
    source: str


def licence_files() -> Files:
    works, sources = _works(), {_OWN_SOURCE: tarred(_own_source())}
    for wheel in wheels():
        # A pure wheel is its own source.
        source = f"licences/{wheel.url.rpartition('/')[2]}"
        if wheel == NUMPY:
            source = f"https://pypi.org/project/numpy/{wheel.version}/#files"
        else:
            sources[source] = wheel_bytes(wheel)
        works.append(_Work(wheel.name, wheel.version, _licence_in(wheel), source))
    texts = {_licence_path(work): work.licence for work in works}
    page = _PAGE.format(works="\n".join(map(_item, works)))
    return sources | texts | {"licences.html": page.encode()}


def _works() -> list[_Work]:
    texts = {
        path.removeprefix("licenses/").removesuffix(".json"): json.loads(data)["licenseText"].encode()
        for path, data in npm_files(LICENCE_TEXTS).items()
    }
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
            texts["MIT"].replace(b"<year> <copyright holders>", b"the Emscripten authors"),
            f"https://github.com/emscripten-core/emscripten/tree/{emscripten}",
        ),
        _Work(
            "Source Sans Pro",
            "",
            FONTS["Regular"].with_name("LICENSE.txt").read_bytes(),
            "https://github.com/adobe-fonts/source-sans",
        ),
    ]


def _own_source() -> Files:
    """All that it takes to build this site again."""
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


def _licence_path(work: _Work) -> str:
    return f"licences/{work.name.lower().replace(' ', '-')}.txt"


def _item(work: _Work) -> str:
    links = f'<a href="{_licence_path(work)}">licence</a>, <a href="{escape(work.source)}">source</a>'
    return f"    <li>{escape(f'{work.name} {work.version}'.strip())}: {links}</li>"
