import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from chessroute.api.searchers import searcher_for
from chessroute.cli.process import keep_blas_to_one_thread
from chessroute.engine import budgets, bundled
from tests.support import SHARED, arguments_of, printed

keep_blas_to_one_thread()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PROGRAMS = {
    "engine": ("Stockfish", ("stockfish", "/usr/games/stockfish")),
    # The shell opens a page in under half the time that the whole browser takes.
    "browser": ("Chromium", ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")),
    "firefox": ("Firefox", ("firefox-esr", "firefox")),
    "compilers": ("a C++ compiler", ("c++", "g++", "clang++")),
    "java": ("Java's compiler", ("javac",)),
}


@pytest.fixture(scope="session", autouse=True)
def _own_settings(tmp_path_factory):
    """One cache for the whole run, which parallel workers share, and which is never the user's.

    The engine is the bundled one, whatever the machine has installed, and it makes no search twice.
    """
    folder = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        shared = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
        patch.setenv("CHESSROUTE_CACHE", str(shared / "cache"))
        patch.setenv("CHESSROUTE_ENGINE", "none")
        patch.setattr(bundled, "tell", cache(bundled.tell))
        yield


@pytest.fixture(scope="session")
def searcher():
    with searcher_for(None) as started:
        yield started


@pytest.fixture
def shallow_endings(monkeypatch):
    """An ending gets a tenth of its nodes and no extra plies, for tests that are not about its search."""
    monkeypatch.setattr(budgets, "_PLIES_MORE_WITH_FEW_MEN", 0)
    for name in ("ENDING_NODES", "ENDING_RIVAL_NODES"):
        monkeypatch.setattr(f"chessroute.adviser.outcomes.unproved.{name}", getattr(budgets, name) // 10)


def pytest_runtest_setup(item):
    if item.get_closest_marker("outside") and not SHARED.is_dir():
        pytest.skip("the outside data in ../shared is absent")
    if (needs := item.get_closest_marker("posix")) and os.name != "posix":
        pytest.skip(f"needs POSIX {needs.args[0]}")
    for marker, (name, commands) in PROGRAMS.items():
        if item.get_closest_marker(marker) and not any(map(shutil.which, commands)):
            give_up = pytest.fail if os.environ.get("CHESSROUTE_REQUIRE_PROGRAMS") else pytest.skip
            give_up(f"{name} is not installed")


def without_bash(line):
    if (arguments := arguments_of(line)) is None:
        pytest.skip("needs bash")
    return [sys.executable, "-m", "chessroute", *arguments]


@pytest.fixture
def shell(tmp_path):
    """Run a line of bash in an empty folder, and give its status and its output.

    Windows has no bash. There a lone command of ours is started directly, and any other line skips the test.
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(line):
        done = subprocess.run(
            ["bash", "-c", line] if os.name == "posix" else without_bash(line),
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        return done.returncode, printed(done)

    return run
