"""Making a class's files, and marking them."""

import io
import json
import zipfile

from tests.support import run


def as_bytes(content):
    """Text as UTF-8, and a dict of files as a zip."""
    if not isinstance(content, dict):
        return content if isinstance(content, bytes) else content.encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, inner in content.items():
            archive.writestr(name, as_bytes(inner))
    return packed.getvalue()


def marks(path, *flags, cases=1):
    """The JSON lines of a run, and the run."""
    result = run("judge", "knight", "--run", path, "--cases", cases, "--json", "--timeout", 60, *flags)
    return [json.loads(line) for line in result.stdout.splitlines()], result
