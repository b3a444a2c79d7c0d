"""How many of the adviser's plans hold, whether a deeper play-out agrees, and how well it names motifs.

python -m benchmarks.plans              the figures, in about six minutes of CPU time
python -m benchmarks.plans --develop    the same on the other half of the cases, which is for tuning
python -m benchmarks.plans --quick      a few cases, to see that it runs
"""

import argparse
import json
import math
import os
import random
import statistics
import time
from collections import Counter
from pathlib import Path

import chess
import chess.engine

import chessroute
from benchmarks.harness import heading, row
from chessroute.engine.installed import find_stockfish

CASES = Path(__file__).parents[2] / "shared" / "cases"
JUDGE_DEPTH = 11
SETTINGS = {"min_moves=2": {"min_moves": 2}, "default": {}}


def sample(name, size, *, develop, seed=0):
    """From one half of a file's cases. Those of one game stay together."""
    cases = [json.loads(line) for line in (CASES / name).read_text().splitlines()]
    half = [case for index, case in enumerate(cases) if case.get("game", index) % 2 == develop]
    return random.Random(seed).sample(half, size)


class Judge:
    """A play-out that shares no code with the adviser's, and searches two plies deeper."""

    def __init__(self, process):
        self._process = process

    def _best(self, board, among=None):
        limit = chess.engine.Limit(depth=JUDGE_DEPTH, time=60)
        report = self._process.analyse(board, limit, root_moves=among, game=object())
        return report["pv"][0], report["score"].relative.score(mate_score=10_000)

    def gets_through(self, fen, plan):
        """A step that is illegal or loses over a pawn may wait twice, while another man moves."""
        board, waits = chess.Board(fen), 0
        steps = [board.parse_uci(plan.steps[0].uci), *(chess.Move.from_uci(s.uci) for s in plan.steps[1:])]
        while not board.is_game_over():
            step, (best, score) = steps[0], self._best(board)
            if board.is_legal(step) and (step == best or score - self._best(board, [step])[1] <= 100):
                board.push(steps.pop(0))
                waits = 0
                if not steps:
                    return True
            else:
                others = [move for move in board.legal_moves if move.from_square != step.from_square]
                if waits == 2 or not others or board.color_at(step.from_square) != board.turn:
                    return False
                board.push(best if best in others else self._best(board, others)[0])
                waits += 1
            if not board.is_game_over():
                board.push(self._best(board)[0])
        return False


def cpu_seconds():
    """This process's, with those of the engines that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def share(hits, total):
    if not total:
        return "none"
    rate = hits / total
    return f"{rate:.1%} ± {100 * math.sqrt(rate * (1 - rate) / total):.1f} of {total}"


def measure_plans(cases, judge):
    heading(
        "advise", "plans that hold", "of those, pass the deeper play-out", "median CPU s", "median clock s"
    )
    for name, settings in SETTINGS.items():
        shown = held = passed = 0
        cpu, clock = [], []
        for case in cases:
            began = cpu_seconds(), time.perf_counter()
            advice = chessroute.advise(case["fen"], engine=None, **settings)
            cpu.append(cpu_seconds() - began[0])
            clock.append(time.perf_counter() - began[1])
            holding = [plan for plan in advice.plans if plan.holds]
            shown, held = shown + len(advice.plans), held + len(holding)
            passed += sum(judge.gets_through(case["fen"], plan) for plan in holding)
        medians = (f"{statistics.median(each):.2f}" for each in (cpu, clock))
        row(name, share(held, shown), share(passed, held), *medians)


def measure_motifs(cases, process):
    heading("motifs", "tags that are found", "motifs that are tags")
    for name, engine in (("bundled", None), ("installed", process)):
        counts = Counter()
        for case in cases:
            named = set(chessroute.advise(case["fen"], top=1, engine=engine).motifs)
            tags = set(case["expect"]["motifs"])
            counts.update(named=len(named), tags=len(tags), both=len(named & tags))
        row(name, share(counts["both"], counts["tags"]), share(counts["both"], counts["named"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--only", choices=("plans", "motifs"))
    parser.add_argument("--positions", type=int, default=80, help="in which the plans are played out")
    flags = parser.parse_args()
    if not CASES.exists() or not (stockfish := find_stockfish()):
        print("skipped: this needs Stockfish and the shared cases")
        return
    positions, tactics = (2, 3) if flags.quick else (flags.positions, 200)
    with chess.engine.SimpleEngine.popen_uci(stockfish, timeout=60) as process:
        if flags.only != "motifs":
            measure_plans(
                sample("manoeuvres.jsonl", positions, develop=flags.develop, seed=1), Judge(process)
            )
        if flags.only != "plans":
            measure_motifs(sample("motifs.jsonl", tactics, develop=flags.develop), process)


if __name__ == "__main__":
    main()
