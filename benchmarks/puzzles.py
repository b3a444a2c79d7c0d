"""Times of `collect`, `regroup` and `puzzles`, each as a whole command in a new process."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import duration, heading, row, wants_quick_run

HUNTS = [("Qa1", 16), ("Na1", 16), ("Ka1", 16), ("Qa1,Rh1", 10), ("Nb1,Ng1", 10), ("Pb2,Qa1", 10)]
REGROUPINGS = [
    ("n.n/.../N.N", 16),
    ("n.n/.../N.N --runs", 7),
    ("bbbb/4/4/4/BBBB --alternate --no-attack", 36),
    ("n###/...N/nN.#/..##", 40),
    ("nnnnn/Nnnnn/NN.nn/NNNNn/NNNNN", 36),
]
STAR_SQUARES = [file + rank for file in "abcdefgh" for rank in "345678"]


def measured(*arguments):
    """The command's seconds, its peak memory in MB, and what it printed."""
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "chessroute", *arguments], stdout=subprocess.PIPE
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"chessroute {' '.join(arguments)} failed")
    return time.perf_counter() - began, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10), output


def time_hunts(hunts, rounds):
    heading("collect", "stars", f"slowest of {rounds}")
    for setup, number in hunts:
        stars = (random.Random(seed).sample(STAR_SQUARES, number) for seed in range(rounds))
        row(f"`{setup}`", number, duration(max(measured("collect", setup, *each)[0] for each in stars)))


def time_regroupings(regroupings):
    heading("regroup", "moves", "time", "memory")
    for arguments, moves in regroupings:
        seconds, memory, output = measured("regroup", *arguments.split(), "--json")
        if json.loads(output)["moves"] != moves:
            raise SystemExit(f"{arguments} does not take {moves} moves")
        row(f"`{arguments}`", moves, duration(seconds), f"{memory} MB")


def time_sheets(levels, rounds):
    heading(f"12 puzzles as HTML, slowest of {rounds}", *(f"level {level}" for level in levels))
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("route", "stars", "maze"):
            command = ("puzzles", kind, "--number=12", "-o", str(Path(folder) / "sheet.html"))
            times = (
                max(measured(*command, f"--level={level}", f"--seed={seed}")[0] for seed in range(rounds))
                for level in levels
            )
            row(kind, *map(duration, times))


def main():
    quick = wants_quick_run(__doc__)
    time_hunts(HUNTS[:1] if quick else HUNTS, 1 if quick else 3)
    time_regroupings(REGROUPINGS[:2] if quick else REGROUPINGS)
    time_sheets([1] if quick else [1, 3, 5], 1 if quick else 3)


if __name__ == "__main__":
    main()
