"""A game's routes, with their squares listed, against the fastest of w9-pathfinding, pyastar2d and tcod."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

import chessroute
from benchmarks import boards, peers
from benchmarks.harness import duration, heading, race, row, wants_quick_run

PIECES = {"king": ("king", True), "king, no corner cut": ("king", False), "wazir": ("wazir", True)}
PEERS = ("w9 `AStar`", "w9 `BiAStar`", "pyastar2d", "tcod")
OTHERS = ("knight", "horse", "silver", "zebra", "R3", "rook", "bishop", "queen", "nightrider", "grasshopper")
WEIGHTED = ("wazir@5+ferz@7", "rook@2+bishop@3")


def cases(quick):
    """The name, the mask and the pairs of each."""
    sizes = [(128, 128, 10, 20)] if quick else [(512, 512, 10, 300), (2048, 2048, 10, 300), (512, 512, 0, 50)]
    for width, height, apart, number in [(40, 30, 0, 20 if quick else 300), *sizes]:
        mask = boards.scattered(width, 0.2)[:height]
        name = f"{'ten apart' if apart else 'random ends'}, {width}×{height}"
        yield name, mask, boards.joined_pairs(mask, number, apart)


def ours(piece, cut_corners, mask):
    board, route = chessroute.Board.from_mask(mask, cut_corners=cut_corners), chessroute.route
    return lambda pairs: [len(list(route(piece, *ends, board=board).squares)) - 1 for ends in pairs]


def against_peers(quick):
    for name, mask, pairs in cases(quick):
        for label, (piece, cut_corners) in PIECES.items():
            finders = {
                "chessroute": ours(piece, cut_corners, mask),
                **peers.route_finders(piece, cut_corners, mask),
            }
            # These two clear the whole board for each route, so for near ends a few routes are enough.
            few = {"pyastar2d", "tcod"} if "apart" in name else set()
            asked = {each: pairs[:5] if each in few else pairs for each in finders}
            times, answers = race(
                *(partial(finders[each], asked[each]) for each in finders), rounds=1 if quick else 5
            )
            for each, moves in zip(finders, answers, strict=True):
                if moves != answers[0][: len(moves)]:
                    raise SystemExit(f"{name}, {label}: the lengths of chessroute and {each} differ")
            seconds = {each: taken / len(asked[each]) for each, taken in zip(finders, times, strict=True)}
            own = seconds.pop("chessroute")
            theirs = [duration(seconds[peer]) if peer in seconds else "" for peer in PEERS]
            row(name, label, *theirs, duration(own), f"{min(seconds.values()) / own:.1f}x")


def near_routes(quick):
    """Each piece's mean and longest time, after the first route, on a new board with one wall changed."""
    mask = boards.scattered(128 if quick else 2048, 0.2)
    pairs = boards.joined_pairs(mask, 20 if quick else 500, 10)
    chessroute.route("king", *pairs[0], board=chessroute.Board.from_mask(mask))
    for piece in ("king", *OTHERS, *WEIGHTED):
        mask[0, 0] ^= True
        board, times = chessroute.Board.from_mask(mask), []
        for ends in pairs:
            began = time.thread_time()
            found = chessroute.route(piece, *ends, board=board)
            list(found.squares if found else ())
            times.append(time.thread_time() - began)
        print(json.dumps([piece, np.mean(times), max(times)]), flush=True)


def first_route(_):
    mask = boards.scattered(128, 0.2)
    board, began = chessroute.Board.from_mask(mask), time.perf_counter()
    chessroute.route("king", (0, 0), (5, 5), board=board)
    print(time.perf_counter() - began)


def rows_of(function, quick, **settings):
    """What the function prints in a new process."""
    code = f"from benchmarks import routes; routes.{function.__name__}({quick})"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | settings)
    return list(map(json.loads, printed.splitlines()))


def main(quick):
    os.environ.pop("CHESSROUTE_KERNELS", None)
    heading("case", "piece", *PEERS, "chessroute", "fastest peer ÷ chessroute")
    against_peers(quick)

    heading("ten apart", "mean", "longest", "mean without kernels", "longest without")
    for (piece, *usual), (_, *plain) in zip(
        rows_of(near_routes, quick), rows_of(near_routes, quick, CHESSROUTE_KERNELS="never"), strict=True
    ):
        row(piece, *map(duration, usual + plain))

    heading("a program's first route", "time")
    row("with the kernels compiled before", duration(*rows_of(first_route, quick)))
    if not quick:
        with TemporaryDirectory() as folder:
            row("the first on a machine", duration(*rows_of(first_route, quick, NUMBA_CACHE_DIR=folder)))

    mask = boards.scattered(128 if quick else 2000, 0.2)
    heading("map", "time", "with no gates", "share of that speed")
    for name, piece, plain in (
        ("horse",) * 2 + ("knight",),
        *((f"{each}, no corner cut", each, each) for each in ("king", "queen")),
    ):
        maps = (
            partial(
                chessroute.distance_map,
                each,
                (0, 0),
                board=chessroute.Board.from_mask(mask, cut_corners=cuts),
            )
            for each, cuts in ((piece, False), (plain, True))
        )
        (gated, free), _ = race(*maps, rounds=1 if quick else 9)
        row(name, duration(gated), duration(free), f"{free / gated:.2f}")

    mask = boards.scattered(128 if quick else 512, 0.2)
    own, halves = ours("king", False, mask), np.split(np.array(boards.joined_pairs(mask, 100, 0)), 2)
    halves = [half.tolist() for half in halves]
    with ThreadPoolExecutor(2) as pool:
        (two, one), _ = race(lambda: list(pool.map(own, halves)), lambda: list(map(own, halves)), rounds=5)
    heading("100 routes", "two threads", "one thread", "speed-up")
    row("king, no corner cut, random ends", duration(two), duration(one), f"{one / two:.2f}x")


if __name__ == "__main__":
    main(wants_quick_run(__doc__))
