"""How schools' systems name the files and folders of a class."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from chessroute.exercises.sources import File, Files, starts_among, used_by

# Each of these writes whose a file is before the name that the pupil gave it.
_MOODLE = r"(?P<pupil>.+_\d+)_assignsubmission_[a-z]+_?(?P<name>.*)"
_CANVAS = r"(?P<pupil>[^_]+(?:_LATE|_late)?_\d+)_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html))(?P<name>.+)"
_BLACKBOARD = r"(?P<pupil>.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})_?(?P<name>.*)"
_BRIGHTSPACE = r"(?P<pupil>\d+-\d+ - .+?) - (?P<time>.+?\d{3,4}(?: [AP]M)?)(?: - (?P<name>.+))?"
_TIMES = ("%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p", "%d %B, %Y %I%M %p")
# Google Classroom leaves files as they were named, which is often in one of these ways.
_CLASSROOM = (r"(?P<pupil>.+) - (?P<name>.+)", r"(?P<name>.+) - (?P<pupil>.+)")
# Teams has a folder for each pupil in both of these, and in it a folder for each time that work was sent.
SUBMITTED, WORKING = "Submitted files", "Working files"
# Schoology and Moodle's VPL have such folders too.
_VERSION = re.compile(r"(?:^|/)(?:(?:Version|Revision) (\d+)(?: - [^/]*)?|(\d{4}(?:-\d\d){5}))/")
_COPY_NUMBER = re.compile(r"(?:-\d+| ?\(\d+\))$")


class Owner(NamedTuple):
    """Whose a file or folder is, what that pupil called it, and when it was sent, if its name says so."""

    pupil: str
    name: str
    sent: datetime = datetime.min


def named_owners(names: Collection[str]) -> dict[str, Owner]:
    """The owners of those names that a school's system wrote."""
    found: dict[str, Owner] = {}
    for pattern in (_CANVAS, _BRIGHTSPACE, _BLACKBOARD, _MOODLE):
        matches = [match for name in names if (match := re.fullmatch(pattern, name))]
        # Canvas never repeats an upload's number, as names like task_1_2027_ola.py would.
        uploads = Counter(match.groupdict().get("upload") for match in matches)
        if all(times == 1 for upload, times in uploads.items() if upload):
            found |= {match.string: _owner(match) for match in matches}
    return found


def _owner(match: re.Match[str]) -> Owner:
    owner = Owner(match["pupil"], match["name"] or "")
    for form in _TIMES:
        with suppress(ValueError):
            return owner._replace(sent=datetime.strptime(match.groupdict().get("time", ""), form))
    return owner


def likely_owners(loose: Files) -> dict[str, Owner]:
    """The owners of source files that share half of their name, and without it make up one program."""
    found: dict[str, Owner] = {}
    for pattern in _CLASSROOM:
        groups: dict[str, dict[PurePosixPath, File]] = {}
        for place, file in loose.items():
            if file.is_text and (match := re.fullmatch(pattern, place.stem)):
                groups.setdefault(match["pupil"], {})[PurePosixPath(match["name"] + place.suffix)] = file
        for pupil, files in groups.items():
            starts = starts_among(files)
            if len(starts) == 1 and 1 < len(files) == len(used_by(starts[0], files)):
                found |= {file.names[-1]: Owner(pupil, place.name) for place, file in files.items()}
    return found


def as_written(files: Files) -> Files:
    """A pupil's last version, without the numbers that a second upload or download adds to a name."""
    found = {place: _VERSION.search(str(place)) for place in files}
    versions = {place: int(match[1] or match[2].replace("-", "")) for place, match in found.items() if match}
    last = max(versions.values(), default=0)
    kept = {place: file for place, file in files.items() if versions.get(place, last) == last}
    for place in list(kept):
        plain = place.with_name((_COPY_NUMBER.sub("", place.stem).strip(".") or place.stem) + place.suffix)
        if plain not in kept and any(plain.name.casefold() in file.mentioned for file in kept.values()):
            kept[plain] = kept.pop(place)
    return kept
