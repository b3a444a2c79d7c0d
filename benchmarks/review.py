"""How many of a game's blunders `review` finds, against Stockfish at depth 16, and what it and `study` cost.

The games are the first 32 of files/amateurs.pgn.xz. The depths and thresholds of `review` were chosen on the
first twelve, so the figures are for the others. The reference takes about 25 s a game, and is kept on disk.
Times are CPU seconds, the engine's included, and by the clock.
"""

import argparse
import json
import lzma
import os
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import chess.engine
import chess.pgn

import chessroute
from benchmarks.harness import heading, row
from chessroute.analysis.chances import BLUNDER, MISTAKE, winning_chances
from chessroute.api.searchers import searcher_for
from chessroute.engine.installed import find_stockfish
from chessroute.engine.lines import MATE, Line
from chessroute.files.cache import cache_folder
from chessroute.reviewing.turns import turns_of

DATA = Path(__file__).parents[2] / "shared"
TUNING_GAMES, GAMES, REFERENCE_DEPTH = 12, 32, 16
TIMED_GAMES, TIMED_PLIES = 5, 80


def amateur_games(data, count):
    with lzma.open(data / "files" / "amateurs.pgn.xz", "rt") as stream:
        return [chess.pgn.read_game(stream) for _ in range(count)]


def deep_scores(game, stockfish):
    """The score and the best move in every position. Searched from the end, each helps the one before."""
    board, scores, same_game = game.end().board(), [], object()
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        while True:
            if board.legal_moves:
                info = engine.analyse(board, chess.engine.Limit(depth=REFERENCE_DEPTH), game=same_game)
                scores.append([info["score"].relative.score(mate_score=MATE), info["pv"][0].uci()])
            else:
                scores.append([-MATE if board.is_check() else 0, None])
            if not board.move_stack:
                return scores[::-1]
            board.pop()


def reference_falls(number, game, path, stockfish):
    """For each move, the fall in winning chances at depth 16."""
    kept = map(json.loads, path.read_text().splitlines() if path.exists() else [])
    scores = next((each["scores"] for each in kept if each["game"] == number), None)
    if scores is None:
        scores = deep_scores(game, stockfish)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as stream:
            print(json.dumps({"game": number, "scores": scores}), file=stream)
    chances = [winning_chances(Line(score, ())) for score, _ in scores]
    return [chances[ply] - (100 - chances[ply + 1]) for ply in range(len(scores) - 1)]


def measure_errors(numbered_games, reference, stockfish, engine, thorough):
    """The kinds are those that `review` gives with room for every error."""
    counts = Counter()
    with searcher_for(engine) as searcher:
        for number, game in numbered_games:
            turns = turns_of(game.end().board(), chess.COLORS, searcher, thorough=thorough)
            kinds = {turn.ply: turn.kind for turn in turns}
            for ply, fall in enumerate(reference_falls(number, game, reference, stockfish)):
                truth = "blunder" if fall >= BLUNDER else "mistake" if fall >= MISTAKE else None
                counts[truth, kinds.get(ply)] += 1

    def share(what, truths, kinds, of_truths, of_kinds):
        part, whole = (
            sum(count for (truth, kind), count in counts.items() if truth in these and kind in those)
            for these, those in ((truths, kinds), (of_truths, of_kinds))
        )
        row(what, f"{part} of {whole}", f"{part / max(whole, 1):.0%}")

    blunder, grave = ["blunder"], ["blunder", "mistake"]
    anything = [*grave, "inaccuracy", None]
    heading(f"in {len(numbered_games)} games", "moves", "share")
    share("blunders at depth 16 that are called blunders", blunder, blunder, blunder, anything)
    share("blunders at depth 16 that are called blunders or mistakes", blunder, grave, blunder, anything)
    share("called blunders, and at least mistakes at depth 16", grave, blunder, anything, blunder)
    share("called blunders or mistakes, and at least mistakes at depth 16", grave, grave, anything, grave)


def seconds(work, *arguments, **flags):
    """CPU seconds, with those of the engines that the work starts and ends, and seconds by the clock."""
    began, clock = sum(os.times()[:4]), time.perf_counter()
    work(*arguments, **flags)
    return sum(os.times()[:4]) - began, time.perf_counter() - clock


def measure_review(games, **settings):
    boards = []
    for game in games:
        boards.append(chess.Board())
        for move in islice(game.mainline_moves(), TIMED_PLIES):
            boards[-1].push(move)
    chessroute.advise(chess.STARTING_FEN, engine=settings["engine"])
    times = [seconds(chessroute.review, board, **settings) for board in boards]
    means = (f"{sum(each) / len(boards):.1f}" for each in zip(*times, strict=True))
    row(f"`review` of {TIMED_PLIES // 2} moves, mean of {len(boards)}", *means)


def measure_study(games, **settings):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHESSROUTE_CACHE"] = folder
        for name in ("at first", "again"):
            times = seconds(chessroute.study, games, player="pupil", **settings)
            row(f"`study` of {len(games)} games {name}", *(f"{each:.1f}" for each in times))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="few games, only to show that it runs")
    parser.add_argument("--data", type=Path, default=DATA, help="holds files/amateurs.pgn.xz and pupil.pgn")
    parser.add_argument("--reference", type=Path, default=cache_folder() / "depth-16.jsonl")
    parser.add_argument("--engine", default="none", help="the reviewer's; by default, the bundled one")
    parser.add_argument("--thorough", action="store_true")
    parser.add_argument("--only", choices=("errors", "review", "study"))
    flags, stockfish = parser.parse_args(), find_stockfish()
    if not stockfish or not flags.data.is_dir():
        print(f"This needs an installed Stockfish, and the games in {flags.data}.")
        return
    settings = {"engine": flags.engine, "thorough": flags.thorough}
    games = list(enumerate(amateur_games(flags.data, GAMES), 1))[TUNING_GAMES:]
    if flags.only == "errors" or not (flags.only or flags.quick):
        measure_errors(games[:1] if flags.quick else games, flags.reference, stockfish, **settings)
    if flags.only != "errors":
        heading("seconds", "CPU", "clock")
    if flags.only in (None, "review"):
        long_games = [game for _, game in games if game.end().ply() >= TIMED_PLIES]
        measure_review(long_games[: 1 if flags.quick else TIMED_GAMES], **settings)
    if flags.only in (None, "study"):
        with (flags.data / "files" / "pupil.pgn").open() as stream:
            pupils = list(iter(lambda: chess.pgn.read_game(stream), None))
        measure_study(pupils[:2] if flags.quick else pupils, **settings)


if __name__ == "__main__":
    main()
