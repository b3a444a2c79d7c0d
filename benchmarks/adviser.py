"""How often the adviser names a master's manoeuvre, how often its move loses, and how long it takes.

    python -m benchmarks.adviser            all of it, in about a quarter of an hour
    python -m benchmarks.adviser --times    the times alone, in about a minute
    python -m benchmarks.adviser --quick    a few positions, to see that it runs

Every position is from a game of the test part, from which neither the fit nor the tuning learns.
"""

import argparse
import math
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import chess
import chess.engine

import chessroute
from chessroute.adviser.search.engine import Engine, find_stockfish
from chessroute.adviser.search.lines import MATE, Line
from chessroute.adviser.structure import CENTRE
from chessroute.positions.reach.search import lines_from
from tools.fit_adviser.corpus import DATA, Case, part_of, positions, read_cases, read_games

Ends = tuple[chess.Square, chess.Square]

JUDGE_DEPTH = 12
SETTINGS = {"min_moves=2": {"min_moves": 2}, "default": {}}


class Remembering(Engine):
    """Both settings ask about the same position, and the answer does not vary."""

    _last: tuple[str, dict[chess.Move, Line]] = ("", {})

    def lines(self, board: chess.Board, *, quick: bool = False) -> dict[chess.Move, Line]:
        if self._last[0] != board.fen():
            self._last = (board.fen(), super().lines(board))
        return self._last[1]


class Judge:
    """Stockfish at depth 12, on one position."""

    def __init__(self, process: chess.engine.SimpleEngine, board: chess.Board) -> None:
        self._process, self._board = process, board
        best, self._best_score = self._search(None)
        self._scores = {best: self._best_score}

    def _search(self, moves: list[chess.Move] | None) -> tuple[chess.Move, int]:
        limit = chess.engine.Limit(depth=JUDGE_DEPTH, time=60)
        report = self._process.analyse(self._board, limit, root_moves=moves, game=object())
        return report["pv"][0], report["score"].relative.score(mate_score=MATE)

    def loses_over_a_pawn(self, move: chess.Move) -> bool:
        if move not in self._scores:
            self._scores[move] = self._search([move])[1]
        return self._best_score - self._scores[move] > 100


def plain_baselines(board: chess.Board, chance: random.Random) -> dict[str, list[Ends]]:
    """Three of the safe manoeuvres of two to four moves, chosen with no model."""
    moves = {
        (start, target): len(line)
        for start in chess.scan_forward(board.occupied_co[board.turn] & ~board.pawns)
        for target, line in lines_from(board, start, max_moves=4).items()
        if len(line) > 1 and not board.piece_at(target)
    }

    def remoteness(ends: Ends) -> tuple[int, int]:
        return moves[ends], min(
            chess.square_manhattan_distance(ends[1], at) for at in chess.scan_forward(CENTRE)
        )

    return {
        "at random": chance.sample(sorted(moves), min(3, len(moves))),
        "nearest, then most central": sorted(moves, key=remoteness)[:3],
    }


def read_off_lines(board: chess.Board, lines: Iterable[Line]) -> list[Ends]:
    """The first three manoeuvres in the five best lines: pieces that move quietly twice or more."""
    found: list[Ends] = []
    for line in sorted(lines, key=lambda line: -line.score)[:5]:
        replay, homes = board.copy(), {}
        for move in line.moves:
            is_piece = replay.turn == board.turn and not replay.pawns & chess.BB_SQUARES[move.from_square]
            if is_piece and not replay.is_capture(move):
                homes[move.to_square] = homes.pop(move.from_square, move.from_square)
            replay.push(move)
        ends = [(home, at) for at, home in homes.items() if home != at]
        found += [each for each in ends if each not in found and not board.is_legal(chess.Move(*each))]
    return found[:3]


def measure_quality(stockfish: str, cases: Sequence[Case], ordinary: Sequence[str]) -> None:
    hits: dict[str, list[bool]] = defaultdict(list)
    losses: dict[str, list[bool]] = defaultdict(list)
    chance = random.Random(0)
    with chess.engine.SimpleEngine.popen_uci(stockfish) as process:
        engines = {"Stockfish": Remembering(process), "no engine": None}
        for fen, path in cases:
            board = chess.Board(fen)
            judge, named = Judge(process, board), plain_baselines(board, chance)
            named["read off Stockfish's five best lines"] = read_off_lines(
                board, engines["Stockfish"].lines(board).values()
            )
            losses["the master's move"].append(judge.loses_over_a_pawn(chess.Move(*path[:2])))
            for name, engine in engines.items():
                for setting, flags in SETTINGS.items():
                    advice = chessroute.advise(fen, top=3, engine=engine, **flags)
                    best = board.parse_uci(advice.best_move.uci)
                    losses[f"{name}, {setting}"].append(judge.loses_over_a_pawn(best))
                    if flags:
                        named[name] = [
                            (chess.square(*plan.start), chess.square(*plan.target)) for plan in advice.plans
                        ]
            for name, three in named.items():
                hits[name].append((path[0], path[-1]) in three)
        show_shares("The master's piece and final square are among three plans of two moves or more", hits)
        show_shares("The move loses more than a pawn, where a master began a manoeuvre", losses)
        losses.clear()
        for fen in ordinary:
            board = chess.Board(fen)
            judge = Judge(process, board)
            for name, engine in engines.items():
                best = board.parse_uci(chessroute.advise(fen, engine=engine).best_move.uci)
                losses[f"{name}, default"].append(judge.loses_over_a_pawn(best))
        show_shares("The move loses more than a pawn, in any position", losses)


def show_shares(title: str, outcomes: dict[str, list[bool]]) -> None:
    print(f"{title} (± one standard error):")
    for name, each in outcomes.items():
        share = statistics.fmean(each)
        error = math.sqrt(share * (1 - share) / len(each))
        print(f"  {name:<40}{share:6.1%} ± {error:.1%}   {sum(each)} of {len(each)}", flush=True)


def seconds(work: Callable[..., object], *arguments: object, **flags: object) -> float:
    began = time.perf_counter()
    work(*arguments, **flags)
    return time.perf_counter() - began


def measure_times(stockfish: str, cases: Sequence[Case], game: Sequence[chess.Move]) -> None:
    """Each call starts an engine of its own, as `advise(fen)` does."""
    chessroute.advise(chess.STARTING_FEN, engine=None)
    board = chess.Board()
    for move in game:
        board.push(move)
    print(f"Seconds: the median of {len(cases)} positions, and a game of {len(game) // 2} moves:")
    for name, engine in (("Stockfish", stockfish), ("no engine", None)):
        for setting, flags in SETTINGS.items():
            times = [seconds(chessroute.advise, case.fen, top=3, engine=engine, **flags) for case in cases]
            print(f"  {f'advise, {name}, {setting}':<40}{statistics.median(times):6.2f}", flush=True)
        print(f"  {f'review, {name}':<40}{seconds(chessroute.review, board, engine=engine):6.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--data", type=Path, default=DATA, help="holds files/masters.pgn and cases/manoeuvres.jsonl"
    )
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--times", action="store_true", help="only the times")
    only.add_argument("--quality", action="store_true", help="all but the times, so the machine may be busy")
    only.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    stockfish = find_stockfish()
    if stockfish is None or not arguments.data.is_dir():
        print(f"skipped: this needs Stockfish, and the master games in {arguments.data}")
        return
    games = read_games(arguments.data, limit=60 if arguments.quick else None)
    cases = read_cases(arguments.data, games)["test"]
    unseen = [moves for index, moves in enumerate(games) if part_of(index) == "test"]
    game = next(moves for moves in unseen if len(moves) >= 80)[: 4 if arguments.quick else 80]
    if not arguments.times:
        chance = random.Random(0)
        plies = [(moves, chance.randrange(len(moves))) for moves in unseen[::2] if moves]
        ordinary = [next(board.fen() for at, board in positions(moves) if at == ply) for moves, ply in plies]
        measure_quality(stockfish, *(each[: 2 if arguments.quick else None] for each in (cases, ordinary)))
    if not arguments.quality:
        measure_times(stockfish, random.Random(0).sample(cases, 1 if arguments.quick else 25), game)


if __name__ == "__main__":
    main()
