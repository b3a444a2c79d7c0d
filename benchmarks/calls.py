"""Open boards, single calls, batches, and whole commands from a cold start."""

import json
import random
import subprocess
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

import chess
import numpy as np

import chessroute
from benchmarks import boards
from benchmarks.harness import compare, duration, heading, race, row, wants_quick_run
from chessroute.routing.formulas.arrays import _nearby_table

ORTHODOX = ("king", "queen", "rook", "bishop", "knight", "pawn")


def single_calls(rounds):
    numbers = [(a, b) for a in range(64) for b in range(64)]
    squares = [(divmod(a, 8), divmod(b, 8)) for a, b in numbers]
    distance, knight_distance = chessroute.distance, chess.square_knight_distance
    compare(
        "4,096 knight distances, 8x8, each worked out",
        lambda: [distance("knight", a, b) for a, b in squares],
        "python-chess",
        lambda: [knight_distance(a, b) for a, b in numbers],
        rounds=rounds,
    )


def first_pair_distances(piece, starts, targets, board):
    """The knight's table of close squares is emptied, so that each round fills it anew."""
    _nearby_table.cache_clear()
    return chessroute.pair_distances(piece, starts, targets, board=board)


def pairs(number, rounds):
    """Only the slowest piece is shown for each board."""
    for width, height in ((8, 8), (1000, 1000), (4, 10**6), (10**15, 10**12)):
        starts, targets = np.random.default_rng(1).integers(0, (width, height), (2, number, 2))
        board = chessroute.Board(width, height)
        ask = {piece: partial(first_pair_distances, piece, starts, targets, board) for piece in ORTHODOX}
        times, _ = race(*ask.values(), rounds=3)
        piece = ORTHODOX[times.index(max(times))]
        copy = partial(lambda *arrays: [each.copy() for each in arrays], starts, targets)
        case = f"{number:,} {piece} pairs, {width:.4g} x {height:.4g}"
        compare(case, ask[piece], "copying the input", copy, rounds=rounds, same_answer=False)


def command(*words):
    program = Path(sys.executable).with_name("chessroute")
    return partial(subprocess.run, [program, *map(str, words)], stdout=subprocess.DEVNULL, check=True)


def plain_times(folder, quick):
    def timed(case, work, rounds=3):
        (seconds,), _ = race(work, rounds=1 if quick else rounds)
        row(case, duration(seconds))

    far = 10**18 - 1
    timed(
        "knight route, 10¹⁸ x 10¹⁸", partial(chessroute.route, "knight", (0, 0), (far, far), board=10**18), 99
    )
    side = 200 if quick else 2000
    np.save(folder / "mask.npy", boards.scattered(side, 0.2))
    cold_route = command("route", "knight", "0,0", f"{side - 1},{side - 1}", "--board", folder / "mask.npy")
    timed(f"cold `route`, {side}², 20% blocked", cold_route)

    # No query comes twice, since `batch` would remember its answer.
    every_query = list(product(ORTHODOX, *[list(product(range(8), repeat=2))] * 2))
    lines = 2000 if quick else len(every_query)
    queries = (
        {"piece": piece, "start": start, "target": target}
        for piece, start, target in random.Random(1).sample(every_query, lines)
    )
    (folder / "batch.jsonl").write_text("\n".join(map(json.dumps, queries)))
    timed(f"cold `batch`, {lines:,} different queries, 8x8", command("batch", folder / "batch.jsonl"))
    side, moves = (20, 50) if quick else (100, 1000)
    for piece in ("knight", "amazon", "silver"):
        timed(f"cold `piece {piece}`, {side}²", command("piece", piece, "--board", side), 1)
    count = partial(chessroute.count_routes, "knight", (0, 0), (2 * moves - 3, 1), board="infinite")
    timed(f"counting knight routes of {moves:,} moves", count, 1)


def main(quick):
    heading("case", "chessroute", "peer", "peer's time", "peer ÷ chessroute")
    single_calls(rounds=1 if quick else 51)
    pairs(10_000 if quick else 1_000_000, rounds=1 if quick else 11)
    import_click = partial(subprocess.run, [sys.executable, "-c", "import click"], check=True)
    cold = command("route", "knight", "a1", "h8")
    compare(
        "cold `route knight a1 h8`",
        cold,
        "`import click`",
        import_click,
        rounds=1 if quick else 31,
        same_answer=False,
    )
    heading("case", "time")
    with tempfile.TemporaryDirectory() as folder:
        plain_times(Path(folder), quick)


if __name__ == "__main__":
    main(wants_quick_run(__doc__))
