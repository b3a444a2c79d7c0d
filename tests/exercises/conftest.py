from pathlib import Path

import pytest

from tests.exercises.classes import as_bytes


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Write files into the folder `class`. A name that ends in a slash is an empty folder."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = Path("class", name)
            (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                path.write_bytes(as_bytes(content))
        return "class"

    return write
