"""`reach` for every man to one target in a middlegame, and fetching games from a large file."""

import random
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import chess

import chessroute
from benchmarks.harness import duration, heading, row, wants_quick_run

OPENINGS = {
    "Ruy Lopez": "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 cxd4"
    " cxd4 Bb7",
    "Najdorf": "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3 Be7 Qd2 O-O O-O-O Nbd7 g4 b5 g5 b4",
    "Winawer": "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3 bxc3 Ne7 Nf3 Nbc6 a4 Qa5 Bd2 Bd7 Be2 c4 O-O f6",
    "King's Indian": "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 Nd3 f5 Bd2 Nf6 f3 f4",
    "Carlsbad": "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 Nbd7 Qc2 O-O Nf3 Re8 O-O Nf8 Rab1 Ne4 Bxe7"
    " Qxe7",
    "Isolated pawn": "d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5 O-O Nc6 Qe2 cxd4 Rd1 Be7 exd4 O-O Nc3 Nb4 Ne5 Bd7",
}
SIZE_SCANNED = 5 * 10**6


def seconds(work, *arguments, **flags):
    began = time.perf_counter()
    work(*arguments, **flags)
    return time.perf_counter() - began


def manoeuvres(quick):
    fens = [next(chessroute.read_positions(moves)).fen() for moves in OPENINGS.values()]
    questions = [(fen, target) for fen in fens for target in chess.SQUARE_NAMES]
    random.Random(0).shuffle(questions)
    chessroute.reach(*questions[0])
    heading("helpers", "questions", "median", "90th percentile", "slowest")
    for helpers, count in enumerate((10, 3, 2) if quick else (len(questions), 100, 100)):
        times = sorted(seconds(chessroute.reach, *each, helpers=helpers) for each in questions[:count])
        figures = (statistics.median(times), times[9 * count // 10], times[-1])
        row(helpers, count, *map(duration, figures))


def fetch(path, number):
    return next(chessroute.read_positions(path, game=number))


def reading(path, size):
    games = "".join(f'[Event "{name}"]\n[Result "*"]\n\n{moves} *\n\n' for name, moves in OPENINGS.items())
    with path.open("w") as stream:
        for _ in range(size // (100 * len(games)) + 1):
            stream.write(100 * games)
    late = len(OPENINGS) * (min(size, SIZE_SCANNED) // len(games))
    heading(f"from a file of {size / 10**6:,.0f} MB", "time", "peak memory")
    for number in (1, late):
        taken = seconds(fetch, path, number)
        tracemalloc.start()
        fetch(path, number)
        row(f"game {number:,}", duration(taken), f"{tracemalloc.get_traced_memory()[1] / 1000:,.0f} kB")
        tracemalloc.stop()


if __name__ == "__main__":
    quick = wants_quick_run(__doc__)
    manoeuvres(quick)
    with tempfile.TemporaryDirectory() as folder:
        reading(Path(folder) / "games.pgn", 10**5 if quick else 10**9)
