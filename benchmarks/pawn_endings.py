"""How many real pawn endings `force` decides, and how soon: those of master games, and lichess's puzzles."""

import io
import json
import re
import statistics
import time
from collections import defaultdict
from pathlib import Path

import chess
import chess.pgn

from benchmarks.harness import duration, heading, row, wants_quick_run
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.solver import PawnSolver, UndecidedError
from chessroute.endings.state import EndingState
from chessroute.model.limits import MAX_PROOF_SECONDS

DATA = Path(__file__).parents[2] / "shared"
LASKER_REICHHELM = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
BANDS = {"3 to 5": range(3, 6), "6": [6], "7": [7], "8": [8], "9 or more": range(9, 17)}
MOST_IN_A_BAND = 7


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


def puzzles():
    lines = (DATA / "cases" / "pawn_endings.jsonl").read_text().splitlines()
    return [chess.Board(json.loads(line)["fen"]) for line in lines]


def solved(board, goal):
    """The result or None, from a solver that knows nothing yet, and its seconds of the processor."""
    began = time.process_time()
    try:
        worth = PawnSolver(goal, allowance=Allowance(MAX_PROOF_SECONDS)).worth(EndingState.of(board))
    except UndecidedError:
        worth = None
    return worth, time.process_time() - began


def report(source, boards):
    bands = defaultdict(list)
    for board in boards:
        bands[
            next((name for name, counts in BANDS.items() if board.pawns.bit_count() in counts), None)
        ].append(board)
    for band in filter(bands.get, BANDS):
        cells = []
        for goal in ("promote", "mate"):
            results = [solved(board, goal) for board in bands[band][:MOST_IN_A_BAND]]
            times = [seconds for worth, seconds in results if worth]
            cells += [f"{len(times)} of {len(results)}", duration(statistics.median(times)) if times else ""]
        row(source, band, *cells)


def main(quick):
    # The first call compiles the search, or loads it.
    solved(chess.Board(LASKER_REICHHELM), "mate")
    heading("Lasker–Reichhelm", "winner", "time")
    for goal in ("promote", "mate"):
        worth, seconds = solved(chess.Board(LASKER_REICHHELM), goal)
        row(goal, worth.winner, duration(seconds))
    if not DATA.is_dir():
        print("skipped: the rest needs the shared games and cases")
        return
    heading("endings", "pawns", "`promote` decided", "median", "`mate` decided", "median")
    if not quick:
        report("masters", masters_endings())
    report("puzzles", [each for each in puzzles() if not quick or each.pawns.bit_count() < 6])


if __name__ == "__main__":
    main(wants_quick_run(__doc__))
