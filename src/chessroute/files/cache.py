"""Where work that is worth keeping between runs is stored."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """CHESSROUTE_CACHE, or the user's cache folder. It may not exist yet, and may not be writable."""
    chosen = os.path.expanduser(os.environ.get("CHESSROUTE_CACHE", ""))  # noqa: PTH111 (it never raises)
    return Path(chosen) if chosen else user_cache_path("chessroute", appauthor=False)
