"""A pupil's files: the kind of each, where a program starts, and which other files it uses."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pathlib import Path, PurePosixPath

from chessroute.files.encodings import Decoder
from chessroute.files.text import decode_lines, read_chunks
from chessroute.model.errors import ChessrouteError
from chessroute.notices import listening


class FileKind(Enum):
    """What a file holds, with the suffixes that say so. The last three need no compiler."""

    PYTHON = (".py", ".pyw")
    C = (".c",)
    CPP = (".cpp", ".cc", ".cxx", ".c++")
    JAVA = (".java",)
    HEADER = (".h", ".hpp", ".hh", ".hxx", ".tpp", ".inl")
    JAR = (".jar",)
    SCRIPT = ("#!",)
    EXECUTABLE = ()


WHAT_RUNS = "Python, C, C++, Java or an executable"
READY_MADE = (FileKind.JAR, FileKind.SCRIPT, FileKind.EXECUTABLE)

# A file's first bytes tell an executable. Its mode does not, after a zip archive or a memory stick.
_SIGNATURES = (b"MZ",) if sys.platform == "win32" else (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_COMMENT_OR_STRING = re.compile(r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")
_IMPORT = re.compile(r"\b(?:from\s+([\w.]+)\s+)?import\b[ \t]*(\([^)]*\)|[\w.,\t ]*)")
_QUOTED_PATH = re.compile(r"""["'<]([^"'<>\n]+\.\w+)["'>]""")
_JAVA_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")


@dataclass(frozen=True, eq=False)
class File:
    """A file that was handed in. `names` lead to it from what the teacher gave; `path` holds its bytes."""

    names: tuple[str, ...]
    path: Path | None = None
    fault: str | None = None

    def __str__(self) -> str:
        return str(Path(*self.names))

    @cached_property
    def kind(self) -> FileKind | None:
        suffix = PurePosixPath(self.names[-1]).suffix.lower()
        try:
            if self.path is None or suffix == ".class" or not self.path.is_file():
                return None
            if named := next((each for each in FileKind if suffix in each.value), None):
                return named
            with self.path.open("rb") as stream:
                head = stream.read(8)
        except OSError:
            return None
        if head.startswith((b"#!", b"\xef\xbb\xbf#!")):
            return FileKind.SCRIPT
        return FileKind.EXECUTABLE if head.startswith(_SIGNATURES) else None

    @property
    def is_text(self) -> bool:
        return self.kind not in (None, FileKind.JAR, FileKind.EXECUTABLE)

    @property
    def is_source(self) -> bool:
        return self.kind not in (None, *READY_MADE)

    @property
    def hides_a_module(self) -> bool:
        """Whether it is named like one of Python's own modules."""
        return self.names[-1].removesuffix(".py") in sys.stdlib_module_names

    def read_text(self) -> str:
        """The source, however an editor saved it. Raises `ChessrouteError` if it is no text."""
        assert self.path is not None
        decoder = Decoder(self.names[-1], code_pages=("cp1250",))
        # A wrong code page changes only accents, which no mark depends on.
        with listening(lambda _: None):
            return "".join(
                f"{line}\n" for line in decode_lines(read_chunks(self.path, decoder.name), decoder)
            )

    @cached_property
    def text(self) -> str:
        """The source, or nothing. What is wrong with it is told when the program is built."""
        try:
            return self.read_text() if self.is_text else ""
        except ChessrouteError:
            return ""

    @cached_property
    def code(self) -> str:
        """C, C++ or Java without its comments and strings."""
        return _COMMENT_OR_STRING.sub(" ", self.text)

    @cached_property
    def has_main(self) -> bool:
        """Whether it is a program in its own right. In Python, that is a file that both reads and prints."""
        if self.kind is FileKind.PYTHON:
            return all(re.search(each, self.text) for each in (r"input|stdin|open\(0", "print|stdout"))
        if self.kind in (FileKind.C, FileKind.CPP, FileKind.JAVA):
            return re.search(r"\bmain\s*\(", self.code) is not None
        return self.kind in READY_MADE

    @cached_property
    def declared(self) -> set[str]:
        """Java's types, as the files that they would be in."""
        is_java = self.kind is FileKind.JAVA
        return {f"{name}.java" for name in _JAVA_TYPE.findall(self.code)} if is_java else set()

    @cached_property
    def mentioned(self) -> set[str]:
        """The names, in lower case, of the files and folders that it may need."""
        paths = _QUOTED_PATH.findall(self.text)
        names = {part for path in paths for part in re.split(r"[/\\]", path)}
        if self.kind is FileKind.PYTHON:
            modules = set(re.findall(r"\w+", " ".join(map(" ".join, _IMPORT.findall(self.text)))))
            names |= modules | {f"{module}.py" for module in modules}
        elif self.kind is FileKind.JAVA:
            # A class's name begins with a capital, or stands after `new` or before a dot.
            words = re.findall(r"\b(?:(?<=new )\w+|(?![a-z\d])\w+|\w+(?=\.))", self.code)
            own = {name.casefold() for name in self.declared}
            names |= {f"{word}.java".casefold() for word in words} - own
        return {name.casefold() for name in names}


Files = Mapping[PurePosixPath, File]
"""One pupil's files, each at the place where the pupil had it."""


def used_by(start: PurePosixPath, files: Files) -> list[PurePosixPath]:
    """The start and all that it names, directly or not. Of several files with one name, the nearest."""
    offers: dict[str, list[PurePosixPath]] = {}
    for place, file in files.items():
        names = {place.name} if file.has_main else {place.name, *file.declared}
        if file.kind in (FileKind.C, FileKind.CPP) and not file.has_main:
            names |= {place.stem + suffix for suffix in FileKind.HEADER.value}
        for name in {name.casefold() for name in names}:
            offers.setdefault(name, []).append(place)
    used = [start]
    for place in used:
        for name in sorted(files[place].mentioned & offers.keys()):
            # A header stands for its source file too, so each kind has a nearest file.
            for kind in dict.fromkeys(files[each].kind for each in offers[name]):
                best = nearest(place, [each for each in offers[name] if files[each].kind is kind])
                used += [best] * (best not in used)
    return used


def nearest(place: PurePosixPath, others: list[PurePosixPath]) -> PurePosixPath:
    """Of the others, one that has the most folders in common with the place, and then the least deep."""
    return min(others, key=lambda other: (-len(set(place.parents) & set(other.parents)), len(other.parts)))


def starts_among(files: Files) -> list[PurePosixPath]:
    """The files at which a program may start, the likeliest first."""
    sources = [place for place, file in files.items() if file.is_source]
    parts = {part for place in sources for part in used_by(place, files)[1:]}
    starts = [
        place
        for place in sources
        if files[place].has_main
        or (files[place].kind is FileKind.PYTHON and place not in parts and place.stem != "__init__")
    ]
    starts = starts or [place for place, file in files.items() if file.kind in READY_MADE]
    # Where nothing has a main, the compiler's own words say best what is missing.
    starts = starts or [place for place in sources if files[place].kind is not FileKind.HEADER][:1]
    return sorted(
        starts,
        key=lambda place: (place in parts, not files[place].has_main, not is_main(place), len(place.parts)),
    )


def is_main(place: PurePosixPath) -> bool:
    return place.stem.strip("_").casefold() == "main"
