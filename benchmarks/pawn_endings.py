"""How many of the pawn endings of master games `force` decides, and how soon."""

import io
import re
import statistics
import time
from pathlib import Path

import chess
import chess.pgn

from benchmarks.harness import duration, heading, row, wants_quick_run
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.solver import PawnSolver, UndecidedError
from chessroute.endings.state import EndingState
from chessroute.model.limits import MAX_PROOF_SECONDS

DATA = Path(__file__).parents[2] / "shared"
BLOCKED = {
    "Lasker–Reichhelm, 7 pawns": "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w",
    "two chains, 12 pawns": "4k3/8/p1p3p1/P1Pp1pPp/3P1P1P/8/8/4K3 w",
}
BANDS = {"3 to 5": range(3, 6), "6": [6], "7": [7], "8": [8], "9": [9]}


def masters_endings():
    """The first position of each game in which only kings and pawns are left."""
    for text in re.split(r"(?=\[Event )", (DATA / "files" / "masters.pgn").read_text("utf-8")):
        # Reading a game is slow, and it takes 14 captures to clear the pieces away.
        game = chess.pgn.read_game(io.StringIO(text)) if text.count("x") >= 14 else None
        board = game.board() if game else None
        for move in game.mainline_moves() if game else ():
            board.push(move)
            if board.occupied == board.kings | board.pawns:
                yield board
                break


def solved(board, goal):
    """The result or None, from a solver that knows nothing yet, and its seconds of the processor."""
    began = time.process_time()
    try:
        worth = PawnSolver(goal, allowance=Allowance(MAX_PROOF_SECONDS)).worth(EndingState.of(board))
    except UndecidedError:
        worth = None
    return worth, time.process_time() - began


def report(name, boards):
    cells = []
    for goal in ("promote", "mate"):
        results = [solved(board, goal) for board in boards]
        times = [seconds for worth, seconds in results if worth]
        cells += [f"{len(times)} of {len(results)}", duration(statistics.median(times)) if times else ""]
    row(name, *cells)


def main(quick):
    # The first call compiles the search, or loads it.
    solved(chess.Board("8/2k5/p1P5/P1K5/8/8/8/8 w"), "mate")
    heading("endings", "`promote` decided", "median", "`mate` decided", "median")
    for name, fen in list(BLOCKED.items())[: 1 if quick else None]:
        report(name, [chess.Board(fen)])
    if quick or not DATA.is_dir():
        print("skipped: the master games, which are in the shared data")
        return
    boards = list(masters_endings())
    for band, counts in BANDS.items():
        report(f"masters, {band} pawns", [each for each in boards if each.pawns.bit_count() in counts])


if __name__ == "__main__":
    main(wants_quick_run(__doc__))
