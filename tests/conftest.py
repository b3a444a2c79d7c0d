import os
import shutil

import pytest
from hypothesis import settings

from tests.support import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PROGRAMS = {
    "engine": ("Stockfish", ("stockfish", "/usr/games/stockfish")),
    "browser": ("Chromium", ("chromium", "chromium-browser", "google-chrome")),
}


def pytest_runtest_setup(item):
    if item.get_closest_marker("outside") and not SHARED.is_dir():
        pytest.skip("the outside data in ../shared is absent")
    for marker, (name, commands) in PROGRAMS.items():
        if item.get_closest_marker(marker) and not any(map(shutil.which, commands)):
            give_up = pytest.fail if os.environ.get("CHESSROUTE_REQUIRE_PROGRAMS") else pytest.skip
            give_up(f"{name} is not installed")
