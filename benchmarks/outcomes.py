"""Whether the advice in endings keeps the result, against outside tablebases, puzzles and studies.

python -m benchmarks.outcomes              the figures, in about a quarter of an hour of CPU time
python -m benchmarks.outcomes --only PART  one of: tables, pawns, studies
python -m benchmarks.outcomes --quick      a few cases, to see that it runs
"""

import argparse
import json
import random
import statistics
import time
from collections import Counter
from pathlib import Path

import chess
import chess.syzygy

import chessroute
from benchmarks.harness import heading, row
from chessroute.engine.installed import find_stockfish

SHARED = Path(__file__).parents[2] / "shared"
SYZYGY = SHARED / "files" / "tablebases" / "syzygy"
OUTCOMES = {2: "win", 0: "draw", -2: "loss"}
MOST_PAWNS = 8
STUDIES = {
    # Stockfish 15.1, with two lines and 8,000,000 nodes, puts each key four pawns ahead of any other move.
    "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w": "Kb1",  # Lasker and Reichhelm
    "8/8/8/4p1p1/8/5P2/6K1/3k4 w": "Kh1",  # Neustadtl
    "8/5p2/8/6Pk/5P2/8/8/7K w": "g6",  # Mattison
    "8/8/p2p3p/3k2p1/PP6/3K1P1P/8/8 b": "Kc6",
    "8/1p3p2/p7/8/2P3P1/1P6/7K/3k4 w": "b4",
    "8/pp5p/8/PP2k3/2P2pp1/3K4/6PP/8 w": "c5",
    "8/5pp1/7p/5P1P/2k3P1/2p5/5P2/2K5 w": "f6",
    "8/8/1p1k4/5ppp/PPK1p3/6P1/5PP1/8 b": "f4",
    "8/2pp2pp/8/2PP1P2/1p5k/8/PP4p1/6K1 w": "f6",
    "k7/4p3/4p3/8/8/3P1P2/5P2/K7 w": "Kb2",
    # In these, the tables or the pawn proof show that every other move spoils the result.
    "7K/8/k1P5/7p/8/8/8/8 w": "Kg7",  # Réti
    "8/2k5/p1P5/P1K5/8/8/8/8 w": "Kd5",  # Fahrni and Alapin
    "8/p4K2/P7/8/8/8/1k6/8 w": "Ke6",  # Schlage and Ahues
    "8/6p1/7k/8/1K6/8/1P6/8 w": "Kc5",  # Duras
    "8/1p6/8/8/8/6k1/1P6/7K w": "Kg1",
}


def positions(name, count):
    """Seeded legal positions of an ending such as KQvKP, with either colour in either role."""
    rng, (white, black) = random.Random(name), name.split("v")
    symbols = white + black.lower()
    while count:
        board = chess.Board(None)
        squares = rng.sample(chess.SQUARES, len(symbols))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, symbols), strict=True)))
        board.turn = rng.random() < 0.5
        if board.is_valid() and board.legal_moves:
            count -= 1
            yield board.mirror() if rng.random() < 0.5 else board


def measure_tables(count):
    """Every ending of up to four men. A game that is already over for lack of material has no advice."""
    names, tally = sorted(path.stem for path in SYZYGY.glob("*.rtbw")), Counter()
    with chess.syzygy.open_tablebase(SYZYGY) as tablebase:
        for board in (board for name in names for board in positions(name, count)):
            advice, truth = chessroute.advise(board, engine=None), tablebase.probe_wdl(board)
            firsts = {
                step.uci for step in (advice.best_move, *(plan.steps[0] for plan in advice.plans)) if step
            }
            keeps = all(-tablebase.probe_wdl(after(board, first)) == truth for first in firsts)
            tally.update(asked=1, stated=advice.outcome == OUTCOMES[truth], kept=keeps)
    heading("endings", "positions", "outcome stated, and right", "every move offered keeps it")
    row(len(names), tally["asked"], tally["stated"], tally["kept"])


def after(board, uci):
    board = board.copy()
    board.push_uci(uci)
    return board


def measure_pawn_endings(count):
    """Each puzzle is won, by one move alone."""
    cases = [json.loads(line) for line in (SHARED / "cases" / "pawn_endings.jsonl").read_text().splitlines()]
    cases, tally, seconds = [case for case in cases if case["pawns"] <= MOST_PAWNS][:count], Counter(), []
    for case in cases:
        began = time.process_time()
        advice = chessroute.advise(case["fen"], engine=None)
        seconds.append(time.process_time() - began)
        is_wrong = advice.outcome not in (None, case["expect"]["outcome"])
        tally.update(
            found=advice.best_move.uci == case["expect"]["best"], stated=bool(advice.outcome), wrong=is_wrong
        )
    heading("pawn endings", "winning move", "outcome stated", "wrongly", "median CPU s", "longest")
    shares = (f"{tally[key] / len(cases):.1%}" for key in ("found", "stated"))
    row(len(cases), *shares, tally["wrong"], f"{statistics.median(seconds):.1f}", f"{max(seconds):.1f}")


def measure_studies(count):
    heading("engine", "studies", "solved", "of those, proved")
    for engine in (None, *filter(None, [find_stockfish()])):
        answers = [(chessroute.advise(fen, engine=engine), key) for fen, key in list(STUDIES.items())[:count]]
        solved = [advice for advice, key in answers if advice.best_move.san == key]
        row(
            answers[0][0].checked_by,
            len(answers),
            len(solved),
            sum(bool(each.outcome) for each in solved),
        )


def main():
    parts = {
        "tables": (measure_tables, 60),
        "pawns": (measure_pawn_endings, None),
        "studies": (measure_studies, None),
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    if not SHARED.is_dir():
        print("skipped: the outside data in ../shared is absent")
        return
    for name, (measure, count) in parts.items():
        if arguments.only in (None, name):
            measure(1 if arguments.quick else count)


if __name__ == "__main__":
    main()
