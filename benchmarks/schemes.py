"""How many positions get a scheme, whether its shares and its steps hold, and how long it takes.

python -m benchmarks.schemes              the figures, in about four minutes
python -m benchmarks.schemes --build      also the time to build a book of 59,187 games
python -m benchmarks.schemes --quick      a few cases, to see that it runs
"""

import argparse
import json
import random
import re
import statistics
import time
from pathlib import Path

import chess

import chessroute
from benchmarks.harness import heading, row
from chessroute.adviser.schemes.book import shipped_book
from chessroute.adviser.schemes.building import built_book
from chessroute.adviser.schemes.scheme import scheme_for, with_schemes
from chessroute.api.searchers import searcher_for
from chessroute.reading.source_reader import SourceReader
from tools.fit_labelled import stops_in

SHARED = Path(__file__).parents[2] / "shared"
FIRST_PLY, LAST_PLY, HORIZON = 16, 43, 24
JUDGE_DEPTH = 12


def positions(name, count):
    """Between moves 9 and 22, each with the moves that followed. Every other game is left for tuning."""
    rng, reader = random.Random(0), SourceReader(SHARED / "files" / name)
    records = list(reader.records())[1::2]
    while count:
        board, ply = reader.position(rng.choice(records)).board, rng.randint(FIRST_PLY, LAST_PLY)
        if later := board.move_stack[ply : ply + HORIZON]:
            while len(board.move_stack) > ply:
                board.pop()
            count -= 1
            yield board, later


def went(route, later):
    square = chess.square(*route.start)
    for ply, move in enumerate(later):
        if ply % 2 and move.to_square == square:
            return False
        if move.from_square == square and (square := move.to_square) == chess.square(*route.target):
            return True
    return False


def ideas_held(ideas, arrivals):
    """For each idea, the part of its squares that the right kind of man stops on. `/` parts alternatives."""
    stops = {(chess.PIECE_NAMES.index(piece), chess.square(*square)) for piece, square in arrivals}

    def held(words):
        wanted = stops_in(words)
        return statistics.mean(each in stops for each in wanted) if wanted else 0

    return [max(map(held, re.split("/| or ", idea))) for idea in re.split(r"[,;] | via ", ideas)]


def step_losses(scheme, searcher):
    board = chess.Board(scheme.fen)
    for step in scheme.line:
        move = board.parse_uci(step.uci)
        if step.role == "route":
            best = searcher.best_line(board, depth=JUDGE_DEPTH)
            own = (
                best if best.moves[0] == move else searcher.best_line(board, depth=JUDGE_DEPTH, among=[move])
            )
            yield best.score - own.score
        board.push(move)


def calibration(found):
    pairs = [
        (route.share, went(route, later)) for scheme, later in found if scheme for route in scheme.routes
    ]
    said, seen = (statistics.mean(each) for each in zip(*pairs, strict=True))
    return f"{said:.1%} said, {seen:.1%} seen, in {len(pairs):,} routes"


def measure(name, count, searcher):
    found, seconds = [], []
    for board, later in positions(name, count):
        advice = chessroute.advise(board, engine=searcher, book="none", top=1)
        began = time.perf_counter()
        found.append((with_schemes(advice, board, shipped_book(), searcher).scheme, later))
        seconds.append(time.perf_counter() - began)
    schemes = [scheme for scheme, _ in found if scheme]
    row(name, "positions with a scheme", f"{len(schemes)} of {count}")
    row(name, "routes in a scheme", f"{statistics.mean(len(each.routes) for each in schemes):.1f}")
    row(name, "shares", calibration(found))
    row(name, "seconds added", f"median {statistics.median(seconds):.2f}, most {max(seconds):.2f}")
    losses = [loss for scheme in schemes[: count // 8 + 1] for loss in step_losses(scheme, searcher)]
    row(
        name,
        f"steps that lose a pawn at depth {JUDGE_DEPTH}",
        f"{sum(x > 100 for x in losses)} of {len(losses)}",
    )
    quick = [(scheme_for(board, shipped_book()), later) for board, later in positions(name, 5 * count)]
    row(name, "not played out: positions", f"{sum(bool(each) for each, _ in quick)} of {len(quick)}")
    row(name, "not played out: shares", calibration(quick))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--build", action="store_true")
    flags = parser.parse_args()
    if not SHARED.is_dir():
        print("The cases in ../shared are absent.")
        return
    heading("cases", "measure", "result")
    with searcher_for(None) as searcher:
        lines = (SHARED / "cases" / "schemes.jsonl").read_text("utf-8").splitlines()
        own = Path(__file__).with_name("scheme_ideas.txt").read_text("utf-8").splitlines()[1:]
        for name, cases in (
            ("schemes.jsonl", [(case["fen"], case["ideas"]) for case in map(json.loads, lines)]),
            ("scheme_ideas.txt", [line.split("|") for line in own]),
        ):
            held, with_plans = [], []
            for position, ideas in cases[: 1 if flags.quick else None]:
                advice = chessroute.advise(position, engine=searcher)
                routes = advice.scheme.routes if advice.scheme else ()
                arrivals = [(route.piece, square) for route in routes for square in route.squares[1:]]
                held += ideas_held(ideas, arrivals)
                arrivals += [(step.piece, step.target) for plan in advice.plans for step in plan.steps]
                with_plans += ideas_held(ideas, arrivals)
            row(name, "ideas held; touched", f"{sum(held):.1f}; {sum(map(bool, held))}, of {len(held)}")
            row(name, "ideas held, with the three plans", f"{sum(with_plans):.1f} of {len(held)}")
        measure("masters.pgn", 3 if flags.quick else 120, searcher)
        measure("amateurs.pgn.xz", 3 if flags.quick else 60, searcher)
    if flags.build:
        began = time.perf_counter()
        built_book(SHARED / "files" / "more-masters.pgn.xz")
        row("more-masters.pgn.xz", "seconds to build its book", f"{time.perf_counter() - began:.0f}")


if __name__ == "__main__":
    main()
