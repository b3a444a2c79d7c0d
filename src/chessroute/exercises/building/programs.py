"""From a pupil's files to the command that runs them. The files themselves are never changed."""

import os
import re
import site
import sys
from pathlib import Path, PurePosixPath

from chessroute.exercises.building.c import build_c
from chessroute.exercises.building.java import build_java, java_launch
from chessroute.exercises.building.workshop import copy_file, safe_path
from chessroute.exercises.running import Launch
from chessroute.exercises.sources import FileKind, Files, used_by
from chessroute.model.errors import InputError

_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
_PYTHON_SCRIPT = re.compile(r"#!.*\bpython(3[.\d]*)?\s")


def prepare(start: PurePosixPath, files: Files, folder: Path) -> Launch:
    """Build the program in an empty folder. Raises `ChessrouteError` if it cannot be built."""
    file, used = files[start], used_by(start, files)
    for place in used:
        if files[place].is_text and not files[place].text:
            files[place].read_text()  # Raises the reason, unless the file is simply empty.
    if file.kind is FileKind.PYTHON or _PYTHON_SCRIPT.match(file.text):
        launch = _python(start, files, folder)
    elif file.kind in (FileKind.C, FileKind.CPP):
        launch = build_c(used, files, folder)
    elif file.kind is FileKind.JAVA:
        launch = build_java([files[place] for place in used if files[place].kind is FileKind.JAVA], folder)
    elif file.kind is FileKind.JAR:
        launch = java_launch("-jar", str(copy_file(file, folder / "program.jar")))
    else:
        launch = _executable(start, files, folder)
    data = {}
    for place in used:
        if files[place].path and not files[place].kind:
            near = place.relative_to(start.parent) if place.is_relative_to(start.parent) else place
            data[safe_path(near)] = copy_file(files[place], folder / safe_path(place))
    return launch._replace(data=data)


def _python(start: PurePosixPath, files: Files, folder: Path) -> Launch:
    file = files[start]
    assert file.path is not None
    # Under its own name, a queue.py that imports queue would import itself.
    path = folder / safe_path(start.with_stem(f"_{start.stem}_") if file.hides_a_module else start)
    for place, each in files.items():
        if place == start or each.kind is FileKind.PYTHON:
            copy = path if place == start else folder / safe_path(place)
            copy_file(each, copy, _CODING.sub(r"\1utf-8", each.text))
    # Editors put a project's root on the path, and any folder above the program may be that root.
    roots = [str(each) for each in path.parents if each.is_relative_to(folder)]
    standard = [each for each in sys.path if each.startswith((sys.base_prefix, sys.prefix))]
    variables = {
        # Its real folder comes last, for a module that it imports by a computed name.
        "PYTHONPATH": os.pathsep.join([*roots, *standard, str(file.path.absolute().parent)]),
        "PYTHONIOENCODING": "utf-8",
        "PYTHONUSERBASE": site.getuserbase(),
    }
    is_in_package = len(roots) > 1 and re.search(r"^\s*from\s+\.", file.text, re.MULTILINE)
    target = ["-m", f"{path.parent.name}.{path.stem}"] if is_in_package else [str(path)]
    # Unbuffered, a program that is stopped still shows what it printed.
    return Launch([sys.executable, "-B", "-u", *target], variables)


def _executable(start: PurePosixPath, files: Files, folder: Path) -> Launch:
    file = files[start]
    assert file.path is not None
    if sys.platform == "win32" and file.is_text:
        raise InputError("it was not run, since Windows cannot run a script that begins with #!")
    # Where it lies it finds whatever is beside it, so it is copied only if it cannot run there.
    is_clean = not file.is_text or file.path.read_bytes() == file.text.encode()
    if is_clean and file.path.name == start.name and os.access(file.path, os.X_OK):
        return Launch([str(file.path.absolute())])
    for place, each in files.items():
        if each.path and place.parent == start.parent:
            copy_file(each, folder / safe_path(place)).chmod(0o700)
    return Launch([str(folder / safe_path(start))])
