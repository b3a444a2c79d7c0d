"""The scratch folder in which one program is built, and the compilers that work there."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from chessroute.exercises.running import Launch, execute
from chessroute.exercises.sources import File
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_COMPILE_SECONDS


def safe_path(place: PurePosixPath) -> Path:
    """The place without the signs that a system forbids, or that would lead out of a folder."""
    return Path(*(re.sub(r'^[./]|[\x00-\x1f<>:;"|?*\\]', "_", part) for part in place.parts))


def copy_file(file: File, path: Path, text: str | None = None) -> Path:
    """Source is written as UTF-8 with plain line endings, which every compiler and interpreter reads."""
    assert file.path is not None
    path.parent.mkdir(parents=True, exist_ok=True)
    if file.is_text:
        path.write_bytes((file.text if text is None else text).encode())
    else:
        shutil.copyfile(file.path, path)
    return path


def find_tool(what: str, *commands: str) -> str:
    if found := next(filter(None, map(shutil.which, commands)), None):
        return os.path.abspath(found)  # noqa: PTH100 (a compiler behind a link goes by the link's name)
    raise InputError(f"it was not run, since no {what} is installed")


def compile_error(command: Sequence[str], folder: Path) -> str | None:
    """Run a compiler in the folder, and give its first complaint if it fails."""
    # A compiler is the teacher's own program, and may need any of the teacher's settings.
    variables = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "en", "TMPDIR": str(folder)}
    done = execute(Launch(command, variables), "", MAX_COMPILE_SECONDS, folder)
    if done.status == 0:
        return None
    lines = done.stderr.decode(errors="replace").splitlines()
    errors = [
        line for line in lines if re.search("error:|undefined|multiple definition", line, re.IGNORECASE)
    ]
    return f"it does not compile: {[*errors, *lines, 'the compiler did not finish'][0]}"
