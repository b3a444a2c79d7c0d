"""One mark for each pupil, however the class's files lie."""

import os
import tempfile
from pathlib import Path

import pytest

from tests.exercises.classes import as_bytes, marks
from tests.exercises.pupils import FORMULA, changed

RIGHT, WRONG = FORMULA, "input(); print('Potrzebnych ruchow: 2')"
MAIN = "from search import answer\nprint(answer(input()))"
SEARCH = "def answer(line): return 'Nie mozna osiagnac celu' if line[0] == '3' else 'Potrzebnych ruchow: 2'"
BAD_SEARCH = changed(SEARCH, "'3'", "'9'")
MOODLE, BLACKBOARD = "_assignsubmission_file", "Knight_{}_attempt_2027-01-04-10-15-00"
BRIGHTSPACE, TEAMS = "{}-77 - {} - Jan 4, 2027 1015 AM", "Student Work/{} files/{}/Knight"

# In each, Ala is right, Bob is wrong and Cezary has no program.
LAYOUTS = {
    "deep folders": {"Ala/a/b/main.py": MAIN, "Ala/a/b/search.py": SEARCH, "Bob/x.py": WRONG, "Cezary/": ""},
    "loose files": {
        "Ala.py": MAIN,
        "search.py": SEARCH,
        "Ala.pdf": "%PDF-",
        "Bob.py": WRONG,
        "Cezary.rar": "Rar!",
        "README.md": "Hand in by Friday",
        "marks.csv": "program",
    },
    "wrapped, from a Mac": {
        "3b/work/Ala.py": RIGHT,
        "3b/work/Bob/x.py": WRONG,
        "3b/work/Cezary/.DS_Store": "?",
        "__MACOSX/3b/work/._Ala.py": "?",
        "3b/.DS_Store": "?",
        "3b/notes.txt": "Late",
    },
    "Moodle": {
        f"Ala Żak_101{MOODLE}/work.zip": {
            "work/main.py": MAIN,
            "work/search.py": SEARCH,
            "__MACOSX/x.py": "",
        },
        "Ala Żak_101_assignsubmission_onlinetext/onlinetext.html": "<p>Done",
        f"Bob_102{MOODLE}_/main.py": MAIN,
        f"Bob_102{MOODLE}_/search.py": BAD_SEARCH,
        "Cezary_103_assignsubmission_onlinetext/onlinetext.html": "<p>Ill",
    },
    "Moodle without folders": {
        f"Ala_101{MOODLE}_main.py": MAIN,
        f"Ala_101{MOODLE}_search.py": SEARCH,
        f"Bob_102{MOODLE}_main.py": MAIN,
        f"Bob_102{MOODLE}_search.py": BAD_SEARCH,
        f"Cezary_103{MOODLE}_work.zip": "cut short",
    },
    "two Moodle zips": {
        "3a.zip": {f"Ala_101{MOODLE}/x.py": RIGHT, f"Bob_102{MOODLE}/x.py": WRONG},
        "3b.zip": {f"Cezary_103{MOODLE}/x.docx": "PK"},
    },
    "Canvas": {
        "ala_LATE_41_9001_main-1.py": MAIN,
        "ala_LATE_41_9002_search-1.py": SEARCH,
        "bob_42_9003_all.zip": {"main.py": MAIN, "search.py": BAD_SEARCH},
        "cezary_43_text.html": "Ill",
    },
    "not Canvas": {"task_1_2027_ala.py": RIGHT, "task_1_2027_bob.py": WRONG, "task_1_2027_cezary.doc": ""},
    "Blackboard": {
        **{f"{BLACKBOARD.format(name)}.txt": "Receipt" for name in ("ala", "bob", "cezary")},
        f"{BLACKBOARD.format('ala')}_main.py": MAIN,
        f"{BLACKBOARD.format('ala')}_search.py": SEARCH,
        f"{BLACKBOARD.format('bob')}_main.py": WRONG,
    },
    "Brightspace": {
        f"{BRIGHTSPACE.format(1, 'Ala')} - main.py": MAIN,
        f"{BRIGHTSPACE.format(1, 'Ala')} - search.py": SEARCH,
        f"{BRIGHTSPACE.format(2, 'Bob')}/main.py": WRONG,
        f"{BRIGHTSPACE.format(3, 'Cezary')}/essay.pdf": "%PDF-",
        "index.html": "<table>",
    },
    "Classroom": {
        "Knight/Ala Nowak - main.py": MAIN,
        "Knight/Ala Nowak - search.py": SEARCH,
        "Knight/knight - Bob.py": WRONG,
        "Knight/knight - Cezary.docx": "PK",
    },
    "Teams": {
        f"{TEAMS.format('Submitted', 'Ala')}/Version 9/main.py": WRONG,
        f"{TEAMS.format('Submitted', 'Ala')}/Version 10/main.py": RIGHT,
        f"{TEAMS.format('Submitted', 'Bob')}/Version 1/main.py": RIGHT,
        f"{TEAMS.format('Submitted', 'Bob')}/Version 2/main.py": WRONG,
        f"{TEAMS.format('Working', 'Bob')}/main.py": RIGHT,
        f"{TEAMS.format('Working', 'Cezary')}/": "",
    },
    "Blackboard, sent twice": {
        f"{BLACKBOARD.format('ala')}_main.py": WRONG,
        f"{BLACKBOARD.format('ala').replace('-04-', '-05-')}_main.py": RIGHT,
        f"{BLACKBOARD.format('bob')}_k.py": RIGHT,
        f"{BLACKBOARD.format('bob').replace('-04-', '-05-')}_k.py": WRONG,
        f"{BLACKBOARD.format('cezary')}.txt": "Receipt",
    },
    "Brightspace, sent twice": {
        f"{BRIGHTSPACE.format(1, 'Ala')} - main.py": MAIN,
        f"{BRIGHTSPACE.format(1, 'Ala')} - search.py": BAD_SEARCH,
        "1-77 - Ala - Jan 4, 2027 115 PM - search.py": SEARCH,
        f"{BRIGHTSPACE.format(2, 'Bob')}/main.py": RIGHT,
        "2-77 - Bob - Jan 12, 2027 915 AM/main.py": WRONG,
        f"{BRIGHTSPACE.format(3, 'Cezary')}/essay.pdf": "%PDF-",
    },
    "other systems' folders": {
        "Ala - 1/Revision 1 - On time/main.py": WRONG,
        "Ala - 1/Revision 2 - Late/main.py": RIGHT,
        "Bob 2 bob/2027-01-04-10-15-00/k.py": RIGHT,
        "Bob 2 bob/2027-01-05-09-15-00/k.py": WRONG,
        "Cezary(c1)/Feedback Attachment(s)/k.py": RIGHT,
        "submission_metadata.yml": "---",
    },
    "projects": {
        "Ala/main.py": "print('Hi, PyCharm')",
        "Ala/knight.py": RIGHT,
        "Ala/venv/bin/x.py": WRONG,
        "Bob/main.py": changed(RIGHT, "k = None", "k = 0"),
        "Bob/example/answer.py": RIGHT,
        "Cezary/.git/hooks/update.sample": "#!/bin/sh",
    },
}


@pytest.mark.parametrize("zipped", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_each_pupil_has_one_mark(folder, files, zipped):
    rows, result = marks(f"{folder({'all.zip': files})}/all.zip" if zipped else folder(files))
    found = [
        (name, row["passed"], row["input"] is None)
        for row in rows
        for name in ("ala", "bob", "cezary")
        if name in row["program"].lower()
    ]
    assert found == [("ala", 1, True), ("bob", 0, False), ("cezary", 0, True)]
    assert (len(rows), result.exit_code) == (3, 1)


@pytest.mark.parametrize(
    "files",
    [
        {
            "ola/main.py": MAIN,
            "ola/search.py": SEARCH,
            "ola/test_search.py": "import search",
            "ola/a.pdf": "",
        },
        {"ola/work/deep/main.py": RIGHT, "ola/report.pdf": "%PDF-"},
        {f"Ola_101{MOODLE}/main.py": RIGHT, f"Ola_101{MOODLE}/old.py": WRONG},
        {"src/main.py": MAIN, "src/search.py": SEARCH, "Makefile": "", "docs/": ""},
        {"main.py": changed(MAIN, "search", "lib.search"), "lib/search.py": SEARCH, "lib/__init__.py": ""},
        {"ola/app/main.py": changed(MAIN, "search", ".search"), "ola/app/search.py": SEARCH},
        {"ola/app/main.py": changed(MAIN, "search", "lib.search"), "ola/lib/search.py": SEARCH},
        {"ola/main.py": changed(MAIN, "search", "queue"), "ola/queue.py": SEARCH},
        {
            "ola/main.py": "input(); print(open('words.txt').read())",
            "ola/words.txt": "Nie mozna osiagnac celu",
        },
    ],
)
def test_a_lone_pupils_files_are_one_program(folder, files):
    (row,), result = marks(folder(files))
    assert (Path(row["program"]).name, row["fault"], result.exit_code) == ("main.py", None, 0)


def test_a_named_program_finds_the_files_beside_it(folder):
    folder({"ola.py": changed(MAIN, "search", "lib.search"), "lib/search.py": SEARCH.encode("utf-16")})
    assert marks("class/ola.py")[1].exit_code == 0


def test_a_wrapping_folder_does_not_hide_a_pupil_with_no_program(folder):
    rows, result = marks(folder({"3b/ala/main.py": RIGHT, "3b/bob/essay.pdf": "%PDF-"}))
    assert ([row["passed"] for row in rows], result.exit_code) == ([1, 0], 1)
    assert rows[1]["fault"].startswith("it has only essay.pdf")


def test_a_failing_rival_may_be_another_pupil_so_it_is_named_and_the_status_is_not_0(folder):
    rows, result = marks(folder({"3a/ala.py": WRONG, "3a/bob.py": RIGHT, "3b/ola.py": RIGHT}))
    assert ([row["passed"] for row in rows], result.exit_code) == ([1, 1], 1)
    assert "ala.py (0/1)" in result.stderr


def test_the_marks_may_be_kept_in_the_class_but_never_replace_a_pupils_file(folder):
    folder({"ola/main.py": RIGHT, "ola/report.html": "Mine"})
    assert [marks("class", "-o", "class/term.html")[1].exit_code for _ in range(2)] == [0, 0]
    assert marks("class", "-o", "class/ola/report.html")[1].exit_code == 2
    assert Path("class/ola/report.html").read_bytes() == b"Mine"


@pytest.mark.parametrize("encoding", ["cp852", "utf-8"])
def test_names_in_a_zip_that_does_not_say_its_encoding(folder, encoding):
    name = "Łucja Żak".encode(encoding)
    folder({"a.zip": as_bytes({f"{'#' * len(name)}.py": RIGHT}).replace(b"#" * len(name), name)})
    assert Path(marks("class/a.zip")[0][0]["program"]).name == "Łucja Żak.py"


def test_a_zip_unpacks_only_in_the_scratch_folder(folder, tmp_path, monkeypatch):
    (scratch := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    names = [
        "../../up.py",
        "ola/..\\..\\..\\back.py",
        f"{tmp_path.as_posix()}/whole.py",
        f"x_1{MOODLE}_../y.py",
    ]
    rows, _ = marks(f"{folder({'a.zip': dict.fromkeys(names, RIGHT)})}/a.zip")
    assert [row["passed"] for row in rows] == [1] * 4
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a", "a.zip", "b", "class"]


def stating_size(size):
    """A zip whose one file claims to be so large."""
    packed = as_bytes({"big.py": RIGHT})
    place = packed.index(b"PK\1\2") + 24
    return packed[:place] + size.to_bytes(4, "little") + packed[place + 4 :]


def test_a_class_past_the_size_is_refused_and_a_pupil_past_it_fails_alone(folder):
    deep = {"a.zip": {"b.zip": {"c.zip": {"d.py": RIGHT}}}}
    folder(
        {
            "huge.zip": stating_size(2**30),
            "all.zip": {"a.py": RIGHT, "b.zip": stating_size(2**28), "c.zip": deep},
        }
    )
    _, refused = marks("class/huge.zip")
    assert (refused.exit_code, refused.stdout, "512 MB" in refused.stderr) == (3, "", True)
    right, large, nested = marks("class/all.zip")[0]
    assert (right["fault"], "128 MB" in large["fault"], "4 zips" in nested["fault"]) == (None, True, True)


@pytest.mark.posix("links and pipes")
def test_links_and_pipes_in_a_class_do_not_hang_it(folder):
    folder({"ala/main.py": RIGHT, "bob/": ""})
    Path("class/ala/to bob").symlink_to("../bob")
    Path("class/bob/up").symlink_to("..")
    os.mkfifo("class/cezary.py")
    os.mkfifo("class/dorota.zip")
    assert [row["passed"] for row in marks("class")[0]] == [1, 0, 0, 0]
