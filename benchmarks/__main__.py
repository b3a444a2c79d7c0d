"""Run every benchmark, one after another. Each also runs alone, as `python -m benchmarks.search`."""

import subprocess
import sys

from benchmarks.harness import wants_quick_run

flags = ["--quick"] if wants_quick_run(__doc__) else []
for name in (
    "routes",
    "search",
    "scaling",
    "calls",
    "costs",
    "huge",
    "reach",
    "endings",
    "pawn_endings",
    "puzzles",
    "adviser",
    "plans",
    "claims",
    "schemes",
    "outcomes",
    "review",
    "web",
    "site",
):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *flags], check=True)
