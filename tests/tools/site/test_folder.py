"""A build never replaces or removes a file that no build wrote."""

import json

import pytest

from tools.errors import BuildError
from tools.site.archives import files_in
from tools.site.folder import RECORD, write_site

FIRST = {"index.html": b"1", "static-a/deep/main.js": b"1", "parts/same.bin": b"same"}
SECOND = {"index.html": b"2", "static-b/deep/main.js": b"2", "parts/same.bin": b"same"}


def contents(folder):
    return {path: data for path, data in files_in(folder).items() if path != RECORD}


def test_a_new_build_removes_the_old_one_and_nothing_else(tmp_path):
    (tmp_path / ".git").mkdir()
    write_site(tmp_path, FIRST)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "parts/notes.txt").write_bytes(b"mine")
    written = (tmp_path / "parts/same.bin").stat().st_mtime_ns

    write_site(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | {"CNAME": b"mine", "parts/notes.txt": b"mine"}
    assert (tmp_path / ".git").is_dir()
    assert not (tmp_path / "static-a").exists()
    assert (tmp_path / "parts/same.bin").stat().st_mtime_ns == written


@pytest.mark.parametrize(
    ("name", "words"),
    [("index.html", "no earlier build"), ("a.txt", "no earlier build"), (RECORD, "damaged")],
)
def test_a_folder_that_holds_other_things_is_refused(tmp_path, name, words):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(BuildError, match=words):
        write_site(tmp_path, FIRST)
    assert files_in(tmp_path) == {name: b"mine"}


def test_a_file_in_the_way_of_a_later_build_stops_it_before_any_change(tmp_path):
    write_site(tmp_path, FIRST)
    (tmp_path / "help.html").write_bytes(b"mine")
    with pytest.raises(BuildError, match=r"help\.html is in the way"):
        write_site(tmp_path, SECOND | {"help.html": b"2"})
    assert contents(tmp_path) == FIRST | {"help.html": b"mine"}


def test_a_record_cannot_have_a_file_outside_the_folder_removed(tmp_path):
    outside, folder = tmp_path / "outside", tmp_path / "site"
    outside.write_bytes(b"mine")
    write_site(folder, FIRST)
    (folder / RECORD).write_text(json.dumps({"format": 1, "files": [*FIRST, "../outside", str(outside)]}))
    write_site(folder, SECOND)
    assert outside.read_bytes() == b"mine"


def test_the_command_refuses_in_one_line_before_it_downloads_anything(shell, tmp_path, pytestconfig):
    (tmp_path / "notes").write_text("mine")
    status, output = shell(f"PYTHONPATH='{pytestconfig.rootpath}' python -m tools.site notes")
    assert (status, output) == (1, "tools.site: notes is not a folder\n")
