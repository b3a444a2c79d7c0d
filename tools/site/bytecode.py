"""Compiling Python for the browser, which would otherwise do so at every visit.

Only the same version of Python can, so Pyodide itself is run, in the Node.js that Playwright brings.
"""

import subprocess
import sys
import tempfile
from importlib.resources import files as package_files
from pathlib import Path

from tools.downloads import npm_files
from tools.errors import BuildError
from tools.pins import PYODIDE
from tools.site.archives import Files, unzipped, zipped

_SCRIPT = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.FS.writeFile("in.zip", readFileSync("in.zip"));
pyodide.runPython(`
import importlib.util, marshal, zipfile

with zipfile.ZipFile("in.zip") as sources, zipfile.ZipFile("out.zip", "w") as compiled:
    for path in sources.namelist():
        optimize, _, name = path.partition("/")
        code = compile(sources.read(path), name.partition("/")[2], "exec", optimize=int(optimize))
        compiled.writestr(path, importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
writeFileSync("out.zip", pyodide.FS.readFile("out.zip"));
"""


def compiled(packages: dict[str, Files], keeping_asserts: str) -> dict[str, Files]:
    """The packages, with bytecode in place of each source. All but one lose their asserts and docstrings."""
    sources = {
        f"{0 if name == keeping_asserts else 2}/{name}/{path}": data
        for name, files in packages.items()
        for path, data in files.items()
        if path.endswith(".py")
    }
    found = {
        name: {path: data for path, data in files.items() if not path.endswith(".py")}
        for name, files in packages.items()
    }
    for place, code in _run_compiler(sources).items():
        _, name, path = place.split("/", 2)
        found[name][f"{path}c"] = code
    return found


def _run_compiler(sources: Files) -> Files:
    if not sources:
        return {}
    node = package_files("playwright") / "driver" / ("node.exe" if sys.platform == "win32" else "node")
    inputs = npm_files(PYODIDE) | {"compile.mjs": _SCRIPT.encode(), "in.zip": zipped(sources)}
    with tempfile.TemporaryDirectory() as folder:
        for name, data in inputs.items():
            Path(folder, name).write_bytes(data)
        done = subprocess.run([str(node), "compile.mjs"], cwd=folder, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise BuildError(f"Pyodide could not compile the sources:\n{done.stderr[-2000:]}")
        return unzipped(Path(folder, "out.zip").read_bytes())
