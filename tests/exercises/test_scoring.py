import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.exercises.classes import marks
from tests.exercises.pupils import FORMULA, WRONG, changed
from tests.support import run

COMMAND = [sys.executable, "-m", "chessroute", "judge", "knight"]
STUCK = "Nie mozna osiagnac celu"


def scores(path, *flags, cases=3):
    return {Path(each["program"]).name: each for each in marks(path, *flags, cases=cases)[0]}


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_the_table_shows_each_programs_smallest_failure(folder):
    path = folder({"ala/main.py": FORMULA, "bob.py": WRONG["knight"]["no corner rule"], "notes.txt": "Marks"})
    result = run("judge", "knight", "--run", path, "--cases", 8)
    assert result.stdout.replace(os.sep, "/").splitlines() == [
        "program            score  smallest failing input",
        "class/ala/main.py    8/8",
        "class/bob.py         6/8  8 0 0 1 1",
        "    printed: Potrzebnych ruchow: 2",
        "    right:   Potrzebnych ruchow: 4",
        '    fault:   expected "Potrzebnych ruchow: 4", but found "Potrzebnych ruchow: 2"',
        "1 of 2 programs passed all 8 cases",
    ]
    assert (result.exit_code, "notes.txt" in result.stderr) == (1, True)
    assert run("judge", "knight", "--run", "class/ala/main.py", "--cases", 1).exit_code == 0


def test_right_programs_pass_however_they_read_and_write(folder):
    read = "n, sx, sy, tx, ty = map(int, input().split())"
    programs = {
        "lines.py": changed(
            FORMULA, read, "n = int(input('n = '))\nsx, sy = map(int, input().split())\n"
        ).replace("\nends", "tx, ty = map(int, input().split())\nends", 1),
        "words.py": changed(FORMULA, "input().split()", "[input('? ') for _ in range(5)]"),
        "windows.py": "import sys; sys.stdout.reconfigure(encoding='cp852', newline='\\r\\n')\n"
        + changed(FORMULA, "mozna osiagnac", "można osiągnąć"),
        "insists.py": "def ask():\n    while True:\n        try: return int(input('? ' * 999))\n"
        + "        except Exception: pass\n"
        + changed(FORMULA, "input().split()", "[ask() for _ in range(5)]"),
        "pause.py": FORMULA + "input('Press Enter')",
        "queue.py": "import queue; queue.Queue(); open('litter', 'x')\n" + FORMULA,
    }
    found = scores(folder(programs))
    assert {name: (each["passed"], each["fault"]) for name, each in found.items()} == dict.fromkeys(
        programs, (3, None)
    )
    assert sorted(path.name for path in Path().rglob("*")) == sorted(["class", *programs])


@pytest.mark.posix("signals and shell scripts")
def test_each_way_to_fail_is_named(folder):
    programs = {
        "error.py": "1 / 0",
        "flood.py": "while True: print('x' * 9999)",
        "signal": "#!/bin/sh\nkill -SEGV $$",
        "lost": "#!/no/such/interpreter\n",
        "mute.py": "",
    }
    assert {name: each["fault"] for name, each in scores(folder(programs), cases=1).items()} == {
        "error.py": "it stopped with an error: ZeroDivisionError: division by zero",
        "flood.py": "it printed more than the limit of 1 MB",
        "signal": f"it crashed: {signal.strsignal(signal.SIGSEGV).lower()}",
        "lost": "it cannot be started: no such file or directory",
        "mute.py": f'expected "{STUCK}", but found no answer in that form',
    }


def test_a_program_does_not_see_the_teachers_secrets(folder, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "swordfish")
    spy = (
        "import os; print('PATH' in os.environ, os.getenv('GRADEBOOK_TOKEN'), os.listdir(os.environ['HOME']))"
    )
    assert scores(folder({"spy.py": spy}), cases=1)["spy.py"]["printed"] == "True None []"


def test_a_program_that_hangs_gets_the_full_time_once_and_is_then_given_up(folder, monkeypatch):
    from chessroute.exercises import scoring

    limits, execute = [], scoring.execute
    monkeypatch.setattr(scoring, "execute", lambda *given: limits.append(given[2]) or execute(*given))
    score = scores(folder({"hang.py": "import time; time.sleep(60)"}), "--timeout", 0.25, cases=50)["hang.py"]
    assert limits == [0.25, 0.05, 0.05, 0.05, 0.05]
    assert (score["passed"], score["input"]) == (0, "1 0 0 0 0")
    assert score["fault"] == "it was out of time after 0.25 s; 5 time-outs in a row left 45 cases untried"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can find a child that leaves the group")
@pytest.mark.parametrize("ending", [None, "SIGINT", "SIGTERM", "SIGQUIT"])
def test_no_process_and_no_folder_is_left_behind(folder, tmp_path, ending):
    ending = ending and signal.Signals[ending]
    note, temporary = tmp_path / "ids", tmp_path / "temporary"
    temporary.mkdir()
    parent = f"""\
import os, subprocess, time
children = [subprocess.Popen(["sleep", "60"], start_new_session=apart).pid for apart in (False, True)]
with open("{note}.draft", "w") as draft: print(os.getpid(), *children, file=draft)
os.rename("{note}.draft", "{note}")
time.sleep({60 if ending else 0})
"""
    with subprocess.Popen(
        [*COMMAND, "--run", folder({"parent.py": parent}), "--cases", "1", "--timeout", "60"],
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(ending or signal.SIGINT, signal.SIG_DFL),
    ) as judge:
        while ending and judge.poll() is None and not note.exists():
            time.sleep(0.02)
        if ending:
            judge.send_signal(ending)
    assert judge.returncode == (128 + ending if ending else 1)
    assert [is_running(int(pid)) for pid in note.read_text().split()] == [False] * 3
    assert list(temporary.iterdir()) == []


@pytest.mark.posix("file names")
def test_pupils_text_stays_text(folder, monkeypatch):
    name = "=Łucja<img src=x>\x1b[2J.py"
    monkeypatch.chdir(folder({name: r"print('=1+1 <script>\x1b[31m')"}))
    for output in ("marks.csv", "marks.html"):
        assert "\x1b" not in run("judge", "knight", "--run", name, "--cases", 1, "-o", output).stdout
    (row,) = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert (row["program"], row["printed"]) == ("'=Łucja<img src=x> [2J.py", "'=1+1 <script> [31m")
    assert (row["passed"], row["cases"], row["input"], row["expected"]) == ("0", "1", "3 0 0 1 1", STUCK)
    page = Path("marks.html").read_text("utf-8")
    assert [sign in page for sign in ("&lt;script", "&lt;img", "<script", "<img", "\x1b")] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--run nowhere.py", "does not exist"),
        ("--run class/notes.txt", "not Python, C, C++, Java or an executable"),
        ("--run class", "holds no program"),
        ("--run class -o marks.png", ".csv or .html"),
        ("--run class --timeout nan", "more than 0"),
        ("--run class --cases 0", "more than 0"),
        ("--run class --cases 10001", "past the limit"),
        ("--run class --encoding klingon", "klingon"),
        ("--run class --check x", "neither"),
        ("--json", "only with --run"),
        ("-o marks.csv", ".svg or .png"),
    ],
)
def test_bad_input_gets_one_line(folder, flags, cause):
    folder({"notes.txt": "Marks"})
    result = run("judge", "knight", *flags.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2 + ("limit" in cause), "", 1)
    assert cause in result.stderr


def test_the_help_says_that_it_is_no_sandbox():
    assert "no sandbox" in " ".join(run("judge", "--help").stdout.split())


@pytest.mark.parametrize(("more", "notices"), [("8 0 0 1 1\n", 1), (" \n\n", 0)])
def test_further_cases_get_a_notice_and_an_open_pipe_is_not_waited_for(more, notices):
    result = run("judge", "knight", stdin=f"3 0 0 1 1\n{more}")
    assert (result.stdout, result.stderr.count("only the first case"), result.exit_code) == (
        f"{STUCK}\n",
        notices,
        0,
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, text=True, **pipes) as judge:
        print("3 0 0 1 1", more, sep="\n", end="", file=judge.stdin, flush=True)
        assert judge.wait(30) == 0
        assert judge.stderr.read().count("\n") == notices
