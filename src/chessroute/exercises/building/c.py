"""Building C and C++, from one file or several."""

import os
import re
import sys
from pathlib import Path, PurePosixPath

from chessroute.exercises.building.workshop import compile_error, copy_file, find_tool, safe_path
from chessroute.exercises.running import Launch
from chessroute.exercises.sources import FileKind, Files, nearest
from chessroute.model.errors import InputError

_COMPILERS = {"c": ("cc", "gcc", "clang"), "c++": ("c++", "g++", "clang++")}
# Compilers' defaults differ, and no one standard takes all that pupils write. These are tried in turn.
_STANDARDS = {"c": ("gnu11", "gnu2x", "gnu89"), "c++": ("gnu++17", "gnu++2a", "gnu++11")}
_DIALECTS: dict[FileKind | None, str] = {FileKind.C: "c", FileKind.CPP: "c++"}
_INCLUDE = re.compile(r'#[ \t]*include[ \t]*"([^"\n]+)"')


def build_c(used: list[PurePosixPath], files: Files, folder: Path) -> Launch:
    """Compile the start and the files that it names. If those do not link, add the pupil's others."""
    files = {place: file for place, file in files.items() if file.kind in (*_DIALECTS, FileKind.HEADER)}
    includes = {place: _copy_source(place, files, folder) for place in files}
    included = {other for place in used for other in includes.get(place, [])}
    parts = [
        place
        for place, file in files.items()
        if file.kind in _DIALECTS and not file.has_main and place not in included
    ]
    # For headers in angle brackets, which an editor was told where to find.
    search = [f"-idirafter{each}" for each in sorted({safe_path(place).parent for place in used})]
    objects: dict[str, str] = {}

    def add(place: PurePosixPath) -> str | None:
        dialect, built, errors = _DIALECTS[files[place].kind], f".{len(objects)}.o", []
        source = os.path.join(os.curdir, safe_path(place))  # noqa: PTH118 (the dot keeps it from being a flag)
        for standard in _STANDARDS[dialect]:
            flags = [f"-std={standard}", "-O2", "-w", *search, "-x", dialect, "-c", source, "-o", built]
            if not (error := compile_error([_compiler(dialect), *flags], folder)):
                objects[built] = dialect
                return None
            errors.append(error.replace(f": {os.curdir}{os.sep}", ": ", 1))
        return min(errors, key=lambda error: "-std=" in error)

    def link() -> str | None:
        linker = _compiler("c++" if "c++" in objects.values() else "c")
        return compile_error([linker, *objects, "-o", program.name, "-lm"], folder)

    program = folder / (".program.exe" if sys.platform == "win32" else ".program")
    for place in (used[0], *(each for each in used[1:] if each in parts)):
        if error := add(place):
            raise InputError(error)
    if error := link():
        others = [place for place in parts if place.name not in {each.name for each in used}]
        errors = [
            add(nearest(used[0], [place for place in others if place.name == name]))
            for name in dict.fromkeys(place.name for place in others)
        ]
        if not others or (error := link()):
            raise InputError(next(filter(None, errors), error))
    return Launch([str(program)])


def _compiler(dialect: str) -> str:
    return find_tool(f"{dialect.upper()} compiler", *_COMPILERS[dialect])


def _copy_source(place: PurePosixPath, files: Files, folder: Path) -> list[PurePosixPath]:
    """Copy a file with the true path in each `#include`, and give the files that it includes.

    Windows minds neither case nor backslashes, and some schools' systems drop a pupil's folders.
    """
    included, copy = [], folder / safe_path(place)

    def corrected(match: re.Match[str]) -> str:
        written = PurePosixPath(match[1].replace("\\", "/"))
        if not (fitting := [other for other in files if other.name.casefold() == written.name.casefold()]):
            return match[0]
        included.append(nearest(place.parent / written, fitting))
        return f'#include "{Path(os.path.relpath(folder / safe_path(included[-1]), copy.parent)).as_posix()}"'

    copy_file(files[place], copy, _INCLUDE.sub(corrected, files[place].text))
    return included
