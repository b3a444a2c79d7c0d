"""Routes on huge boards: their times, or with --check, a long comparison with a plain search."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time

from chessroute.model.errors import LimitError
from chessroute.model.square import Square
from chessroute.routing.huge import huge_route
from tests.routing.huge.crosscheck import MAX_SQUARES, cross_check, huge_trial

FIRST_CALL = """
import time
from chessroute import Board, route
began = time.perf_counter()
route({piece!r}, (0, 0), (10**18 - 1, 10**17 + 1), board=Board(10**18, 10**18))
print(time.perf_counter() - began)
"""


def time_queries(longest, number):
    rng, times, refused = random.Random(longest), [], 0
    for _ in range(number):
        trial = huge_trial(rng, longest)
        asked = (trial.rays, trial.board, Square(*trial.start), Square(*trial.targets[0]), MAX_SQUARES)
        began = time.perf_counter()
        try:
            huge_route(*asked)
        except LimitError:
            refused += 1
        times.append(1000 * (time.perf_counter() - began))
    median, most = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(
        f"leaps up to {longest}: {number} queries, {refused} refused;"
        f" median {median:.2f} ms, 99th percentile {most:.1f} ms, slowest {max(times):.1f} ms"
    )


def time_first_call(piece):
    seconds = subprocess.check_output([sys.executable, "-c", FIRST_CALL.format(piece=piece)])
    print(f"{piece}, first call in a new process: {1000 * float(seconds):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a smoke run of a few seconds")
    parser.add_argument("--check", type=int, metavar="CASES", help="compare so many cases with a search")
    parser.add_argument("--seed", type=int, default=0, help="for --check")
    options = parser.parse_args()
    if options.check:
        found, tally = cross_check(options.seed, options.check)
        print(*found, *(f"{name}: {count:,}" for name, count in tally.most_common()), sep="\n")
        print(f"differences: {len(found)}")
        sys.exit(bool(found))
    for piece in ("zebra", "leaper:4,5", "leaper:9,10"):
        time_first_call(piece)
    # Otherwise one query among the thousands would be charged for loading Numba.
    os.environ["CHESSROUTE_KERNELS"] = "never"
    for longest in (5, 10):
        time_queries(longest, 200 if options.quick else 5000)


if __name__ == "__main__":
    main()
