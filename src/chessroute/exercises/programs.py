"""Pupils' programs: finding them in a folder, and making each ready to run."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from chessroute.exercises.running import execute
from chessroute.files.text import cause_of, source_name
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_COMPILE_SECONDS
from chessroute.notices import notify

_COMPILERS = {"c": ("cc", "gcc", "clang"), "c++": ("c++", "g++", "clang++")}
_LANGUAGES = {".py": "python", ".c": "c", ".cpp": "c++", ".cc": "c++", ".cxx": "c++"}
# A file's first bytes tell an executable. Its mode does not, after a zip archive or a memory stick.
_SIGNATURES = (
    (b"MZ",) if sys.platform == "win32" else (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
)
_WHAT_RUNS = "Python, C, C++ or an executable"


class Launch(NamedTuple):
    """How to start a program: its command, and the environment variables to add."""

    command: list[str]
    variables: dict[str, str]


def find_programs(paths: Iterable[str]) -> list[Path]:
    """The files named, and the programs in the folders named. A notice lists whatever else is there."""
    programs = []
    for path in map(Path, paths):
        if not path.is_dir():
            if not _is_program(path):
                raise InputError(f"cannot run {source_name(path)}: it is not {_WHAT_RUNS}")
            programs.append(path)
            continue
        contents = {each: _is_program(each) for each in _contents(path, depth=2)}
        if not any(contents.values()):
            raise InputError(f"{source_name(path)} holds no program; one must be {_WHAT_RUNS}")
        if others := [source_name(each) for each, runs in contents.items() if not runs]:
            notify(f"left out, as not {_WHAT_RUNS}: {', '.join(others)}")
        programs += [each for each, runs in contents.items() if runs]
    return list(dict.fromkeys(programs))


def _contents(folder: Path, depth: int) -> Iterator[Path]:
    """What a folder holds, and the folders in it, since a class often comes as one folder a pupil."""
    try:
        paths = sorted(folder.iterdir(), key=lambda each: (each.name.casefold(), each.name))
    except OSError as error:
        raise InputError(f"cannot read {source_name(folder)}: {cause_of(error)}") from None
    for path in paths:
        if not path.name.startswith(".") and path.name not in ("__pycache__", "__MACOSX"):
            yield from _contents(path, depth - 1) if depth > 1 and path.is_dir() else [path]


def _is_program(path: Path) -> bool:
    try:
        if not path.is_file() or path.suffix.lower() in _LANGUAGES:
            return path.is_file()
        with path.open("rb") as stream:
            return stream.read(4).startswith(_SIGNATURES)
    except OSError:
        return False


def prepare(path: Path, scratch: Path) -> Launch:
    """Compile or copy the program into the folder `scratch`, if need be. Raises `InputError` on failure."""
    path, language = path.absolute(), _LANGUAGES.get(path.suffix.lower())
    if language == "python":
        # Its own folder comes last, or one pupil's queue.py would stand in for everybody's standard module.
        search = [*(each for each in sys.path if each.startswith(sys.base_prefix)), str(path.parent)]
        variables = {"PYTHONPATH": os.pathsep.join(search), "PYTHONIOENCODING": "utf-8"}
        # Unbuffered, a program that is stopped still shows what it printed.
        return Launch([sys.executable, "-P", "-B", "-u", str(path)], variables)
    built = scratch / ("program.exe" if sys.platform == "win32" else "program")
    if language is not None:
        _compile(path, language, built)
    elif os.access(path, os.X_OK):
        built = path
    else:
        shutil.copyfile(path, built)
        built.chmod(0o700)
    return Launch([str(built)], {})


def _compile(source: Path, language: str, built: Path) -> None:
    compiler = next(filter(None, map(shutil.which, _COMPILERS[language])), None)
    if compiler is None:
        raise InputError(f"it was not run, since no {language.upper()} compiler is installed")
    command = [compiler, "-O2", "-w", "-x", language, str(source), "-o", str(built), "-lm"]
    done = execute(command, "", MAX_COMPILE_SECONDS, {"LC_ALL": "C", "TMPDIR": str(built.parent)})
    if done.status != 0:
        lines = done.stderr.decode(errors="replace").replace(str(source), source.name).splitlines()
        errors = (line for line in lines if "error" in line or "undefined" in line)
        raise InputError(f"it does not compile: {next(errors, 'the compiler did not finish')}")
