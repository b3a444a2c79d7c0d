"""Building Java, whatever its files are called and wherever its packages lie."""

import re
import shutil
from pathlib import Path, PurePosixPath

from chessroute.exercises.building.workshop import compile_error, copy_file, find_tool
from chessroute.exercises.running import Launch
from chessroute.exercises.sources import File
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_PROGRAM_MEMORY

_UTF8 = [f"-D{each}.encoding=UTF-8" for each in ("file", "stdout", "stderr")]
# The heap stays under the limit on memory, and nothing is left in the shared temporary folder.
_MEMORY = [f"-Xmx{MAX_PROGRAM_MEMORY // 2}", "-Xms32m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
_PUBLIC_TYPE = re.compile(r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+(\w+)")


def build_java(sources: list[File], folder: Path) -> Launch:
    """Compile the files, of which the first has the `main`."""
    javac = find_tool("Java compiler", "javac")
    # Each has a folder of its own, since two packages may have files of one name.
    paths = [Path(str(number), _file_name(file)) for number, file in enumerate(sources)]
    for file, path in zip(sources, paths, strict=True):
        copy_file(file, folder / path)
    (classes := folder / "classes").mkdir()
    # The compiler is done before Java's slower optimiser could pay.
    flags = [
        *(f"-J{flag}" for flag in (*_MEMORY, "-XX:TieredStopAtLevel=1")),
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-proc:none",
    ]
    if error := compile_error([javac, *flags, "-cp", "classes", "-d", "classes", *map(str, paths)], folder):
        raise InputError(re.sub(r": \d+[/\\]", ": ", error, count=1))
    # A class file names its methods and its source, each after its length.
    signs = [len(name).to_bytes(2) + name for name in (b"main", paths[0].name.encode())]
    mains = [each for each in classes.rglob("*.class") if all(sign in each.read_bytes() for sign in signs)]
    if not mains:
        raise InputError("it has no method called main")
    main = min(mains, key=lambda each: (each.stem != paths[0].stem, len(each.stem), each))
    return java_launch("-cp", str(classes), ".".join(main.relative_to(classes).with_suffix("").parts))


def java_launch(*arguments: str) -> Launch:
    # Of two Javas on one machine, only the compiler's own is sure to read its classes.
    javac = shutil.which("javac")
    java = find_tool("Java", *([str(Path(javac).resolve().with_stem("java"))] if javac else []), "java")
    # In the plain C locale Java cannot open a class with an accent in its name.
    return Launch([java, *_UTF8, *_MEMORY, *arguments], {"LC_ALL": "C.UTF-8"})


def _file_name(file: File) -> Path:
    """Java wants a file named after its public class, and schools' systems rename files."""
    for match in _PUBLIC_TYPE.finditer(file.code):
        before = file.code[: match.start()]
        if before.count("{") == before.count("}"):
            return Path(f"{match[1]}.java")
    return Path(re.sub(r"\W", "_", PurePosixPath(file.names[-1]).stem) + ".java")
