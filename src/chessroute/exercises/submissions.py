"""Parting a class's folder or zip into one submission for each pupil."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from chessroute.exercises.listing import Lister, is_zip
from chessroute.exercises.schools import SUBMITTED, WORKING, Owner, as_written, likely_owners, named_owners
from chessroute.exercises.sources import WHAT_RUNS, File, FileKind, Files, starts_among, used_by
from chessroute.files.guard import note_input
from chessroute.files.text import source_name
from chessroute.model.errors import InputError
from chessroute.notices import notify

MARKS_TITLE = "Marks for the {} exercise, seed {}"
_TEACHERS = re.compile(
    r"(?i)(?:readme|notes|licen[cs]e)(?:\.txt|\.md)?|index\.html|.*\.(?:csv|xlsx?|ods|jsonl?|ya?ml)"
)
_PROJECTS = re.compile(r"(?i)src|makefile|cmakelists\.txt|pom\.xml|build\.gradle|.*\.(?:sln|cbp|iml|vcxproj)")
_TESTS = re.compile(r"(?i:tests?(?:_.*)?|.*_tests?|conftest|setup)|\w+Tests?")


class Submission(NamedTuple):
    """What one pupil handed in. `starts` has a place for each program in it."""

    name: str
    files: Files
    starts: list[PurePosixPath]

    @property
    def program_names(self) -> list[str]:
        """What the marks may call it: the file at which a program starts, if there is one."""
        return [str(self.files[start]) for start in self.starts] or [self.name]

    @property
    def why_no_program(self) -> str:
        faults = (file.fault for file in self.files.values() if file.fault)
        held = f"only {', '.join(place.name for place in self.files)}" if self.files else "no files"
        return next(faults, f"it has {held}, and a program must be {WHAT_RUNS}")


class _Folder:
    """A folder or zip. Its entries are the files and folders directly in it, each with all of its files."""

    def __init__(self, files: list[File], depth: int) -> None:
        self.depth = depth
        self.name = str(Path(*files[0].names[:depth]))
        self.entries: dict[str, list[File]] = {}
        for file in files:
            if name := file.names[depth]:
                self.entries.setdefault(name, []).append(file)
        self.subfolders = [name for name, inner in self.entries.items() if len(inner[0].names) > depth + 1]
        self.owners = named_owners(self.entries)
        self.teachers = [
            name
            for name in self.entries
            if name not in self.owners and name not in self.subfolders and _is_teachers(self.entries[name][0])
        ]

    def subfolder(self, name: str) -> "_Folder":
        return _Folder(self.entries[name], self.depth + 1)

    def files_of(self, names: Iterable[str]) -> Files:
        """The files of these entries, under their pupils' own names. One that was sent again is replaced."""
        files: dict[PurePosixPath, File] = {}
        sent = {name: self.owners.get(name, Owner("", "")).sent for name in names}
        for name in sorted(sent, key=sent.__getitem__, reverse=True):
            own = self.owners[name].name.lstrip(".") if name in self.owners else name
            for file in self.entries[name]:
                if file.path or file.fault:
                    place = PurePosixPath(own, *file.names[self.depth + 1 :])
                    if place in files and sent[files[place].names[self.depth]] > sent[name]:
                        continue
                    is_free = place.name and place not in files
                    files[place if is_free else PurePosixPath(*file.names[self.depth :])] = file
        return files

    def count_programs(self) -> int:
        files = as_written(self.files_of(self.entries))
        starts = [start for start in starts_among(files) if not _TESTS.fullmatch(start.stem)]
        return len(set(starts) - {part for start in starts for part in used_by(start, files)[1:]})

    def is_project(self) -> bool:
        return any(map(_PROJECTS.fullmatch, self.entries)) and self.count_programs() == 1

    def is_class(self, *, is_alone: bool) -> bool:
        """Whether this entry holds pupils. One with no entries beside it may well just wrap the class."""
        if SUBMITTED in self.subfolders or 2 * len(self.owners) > len(self.entries):
            return True
        if len(self.subfolders) == len(self.entries) - len(self.teachers) == 1:
            return self.subfolder(self.subfolders[0]).is_class(is_alone=is_alone)
        if not is_alone or self.is_project():
            return False
        with_code = [name for name, files in self.entries.items() if any(file.is_text for file in files)]
        return self.count_programs() > 1 or (len(with_code) == 1 and set(with_code) < set(self.subfolders))


def _is_teachers(file: File) -> bool:
    """Whether a loose file is a note, a table, or the page of an earlier marking."""
    if file.path and file.names[-1].lower().endswith(".html"):
        with suppress(OSError), file.path.open("rb") as stream:
            if f"<title>{MARKS_TITLE.partition('{')[0]}".encode() in stream.read(2**12):
                return True
    return _TEACHERS.fullmatch(file.names[-1]) is not None


def find_submissions(paths: Iterable[str], scratch: Path) -> list[Submission]:
    """The programs named, and the pupils in the folders and zips named. Zips are unpacked into `scratch`."""
    lister, found = Lister(scratch), []
    for path in map(Path, paths):
        if not (path.is_dir() or is_zip(path.name)):
            found.append(_one_program(path, lister))
            continue
        left_out: list[str] = []
        pupils = list(_pupils(_Folder(lister.files_in(path), 1), left_out))
        if not any(each.starts for each in pupils):
            faults = (file.fault for each in pupils for file in each.files.values() if file.fault)
            cause = next(faults, f"one must be {WHAT_RUNS}")
            raise InputError(f"{source_name(path)} holds no program; {cause}")
        if left_out:
            notify(f"no mark of their own, as notes or parts of a program: {', '.join(left_out)}")
        found += sorted(pupils, key=lambda each: each.name.casefold())
    for file in (file for each in found for file in each.files.values()):
        if file.path:
            note_input(file.path)
    return list({each.program_names[0]: each for each in found}.values())


def _one_program(path: Path, lister: Lister) -> Submission:
    file, start = File((str(path.parent), path.name), path), PurePosixPath(path.name)
    if file.kind in (None, FileKind.HEADER):
        raise InputError(f"cannot run {source_name(path)}: it is not {WHAT_RUNS}")
    beside = {start: file}
    for other in path.parent.glob("*"):
        if other.name.casefold() in file.mentioned and other.is_dir():
            beside |= {PurePosixPath(other.name, *each.names[1:]): each for each in lister.files_in(other)}
        else:
            beside.setdefault(PurePosixPath(other.name), File((str(other.parent), other.name), other))
    return _loose_program(start, beside)


def _loose_program(start: PurePosixPath, beside: Files) -> Submission:
    """A file that lies among other pupils' files. A queue.py there does not replace Python's own module."""
    others = {place: file for place, file in beside.items() if place == start or not file.hides_a_module}
    files = {place: others[place] for place in used_by(start, others)}
    runs = beside[start].kind not in (None, FileKind.HEADER)
    return Submission(str(beside[start]), files, [start] * runs)


def _pupils(folder: _Folder, left_out: list[str]) -> Iterator[Submission]:
    """The submissions in a class's folder. Entries that are nobody's submission are added to `left_out`."""
    if SUBMITTED in folder.subfolders:
        sent = folder.subfolder(SUBMITTED)
        yield from (_submission(sent, [name]) for name in sent.entries)
        if WORKING in folder.subfolders:
            drafts = folder.subfolder(WORKING)
            yield from (_submission(drafts, [name]) for name in drafts.entries if name not in sent.entries)
        return
    if folder.is_project():
        yield _submission(folder, list(folder.entries))
        return
    loose = [name for name in folder.entries if name not in folder.owners and name not in folder.subfolders]
    folder.owners |= likely_owners(folder.files_of(loose))
    for pupil in dict.fromkeys(owner.pupil for owner in folder.owners.values()):
        yield _submission(folder, [name for name, owner in folder.owners.items() if owner.pupil == pupil])
    programs, parts = _loose_programs(folder, [name for name in loose if name not in folder.owners])
    yield from programs
    left_out += (str(Path(folder.name, name)) for name in sorted({*parts, *folder.teachers}))
    for name in folder.subfolders:
        if name not in folder.owners and name not in parts:
            inner = folder.subfolder(name)
            is_class = inner.is_class(is_alone=len(folder.entries) - len(folder.teachers) == 1)
            yield from _pupils(inner, left_out) if is_class else [_submission(folder, [name])]


def _submission(folder: _Folder, names: list[str]) -> Submission:
    files = as_written(folder.files_of(names))
    return Submission(str(Path(folder.name, names[0])), files, starts_among(files))


def _loose_programs(folder: _Folder, names: list[str]) -> tuple[list[Submission], set[str]]:
    """A submission for each of these files, and the entries that are instead a part of another's program."""
    loose = folder.files_of(names)
    mentioned = {name for file in loose.values() for name in file.mentioned}
    beside = {**loose, **folder.files_of(name for name in folder.subfolders if name.casefold() in mentioned)}
    found = {place: _loose_program(place, beside) for place in loose if place.name not in folder.teachers}
    used = {part for place, each in found.items() for part in each.files if part != place}
    # Beside ola.cpp, ola.exe and ola.pdf are the same pupil's.
    stems = {place.stem for place, each in found.items() if each.starts and loose[place].is_source}
    programs, parts = [], set()
    for place in sorted(found, key=lambda place: place in used):
        if place.stem in stems and not loose[place].is_source:
            parts.add(place.name)
        elif place.name not in parts:
            programs.append(found[place])
            needed = {part.parts[0] for part in found[place].files if part != place}
            parts |= {name for name in needed if not any(file.has_main for file in folder.entries[name])}
    return programs, parts
