"""Whole endings from an empty cache, against a textbook retrograde solver in C++, each on one thread."""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from unittest import mock

import chessroute
from benchmarks.harness import compare, duration, heading, row, wants_quick_run
from benchmarks.peers import cpp_library


def ours(material):
    """The time includes compressing the tables and writing them to the cache."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, CHESSROUTE_CACHE=folder):
        report = chessroute.describe_ending(material)
    return report.longest_mate, report.won_share


def textbook(material):
    figures = (ctypes.c_int64 * 3)()
    cpp_library("textbook_endings").solve_ending(material.encode(), figures)
    longest, won, legal = figures
    return longest, won / legal


def command(arguments, **environment):
    """The answer of a new process, its seconds, and its peak memory in MB."""
    began = time.perf_counter()
    line = [sys.executable, "-m", "chessroute", *arguments, "--json"]
    with subprocess.Popen(line, env=os.environ | environment, stdout=subprocess.PIPE) as process:
        answer, usage = json.loads(process.stdout.read()), os.wait4(process.pid, 0)[2]
    return (
        answer,
        time.perf_counter() - began,
        usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10),
    )


def from_nothing(material, side=8, kernels="always"):
    """`ending` with an empty cache, and then `force` on its longest mate."""
    with tempfile.TemporaryDirectory() as folder:
        run = partial(command, CHESSROUTE_CACHE=folder, CHESSROUTE_KERNELS=kernels)
        report, seconds, memory = run(["ending", material, "--board", str(side)])
        stored = sum(each.stat().st_size for each in os.scandir(f"{folder}/endings"))
        # The first `force` also solves where Black wins.
        line, again, _ = [run(["force", report["longest"]]) for _ in range(2)][-1]
    if line["moves"] != report["longest_mate"]:
        raise SystemExit(f"{material}: `force` and `ending` differ")
    case = f"{material}, {side}×{side}{', without Numba' * (kernels == 'never')}"
    row(case, line["moves"], f"{seconds:.1f} s", f"{memory:,} MB", f"{stored / 1e6:.1f} MB", duration(again))


def main(quick):
    # A new process inherits its peak memory from this one, so these come while it is small.
    heading("ending", "longest mate", "from nothing", "memory", "cache", "a second `force`")
    from_nothing("KPvK", 5 if quick else 8, kernels="never")
    from_nothing("KRvK")  # It also compiles the kernels, if that has never been done.
    for material, side in () if quick else (("KPvKP", 8), ("KBBvKN", 8), ("KBNvK", 12), ("KRvK", 40)):
        from_nothing(material, side)
    heading("case", "chessroute", "peer", "peer's time", "peer ÷ chessroute")
    for material in ("KRvK",) if quick else ("KBNvK", "KQvKR"):
        compare(
            material, partial(ours, material), "C++", partial(textbook, material), rounds=1 if quick else 2
        )


if __name__ == "__main__":
    main(wants_quick_run(__doc__))
