"""How often the adviser names a player's manoeuvre, how often its move loses, and how long it takes.

    python -m benchmarks.adviser            all of it, in about half an hour
    python -m benchmarks.adviser --times    the times alone, in about a minute
    python -m benchmarks.adviser --quick    a few positions, to see that it runs

No position is from a game that the weights were fitted to, or occurs in one.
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

import chessroute
from chessroute.adviser.advise import advice_on, checked_choice
from chessroute.analysis.structure import CENTRE
from chessroute.api.searchers import searcher_for
from chessroute.engine.installed import find_stockfish
from chessroute.engine.lines import Line, Searcher
from chessroute.positions.reach.search import lines_from
from tools.fit_adviser.corpus import DATA, Case, Corpus
from tools.fit_adviser.searches import KeptSearches

Ends = tuple[chess.Square, chess.Square]

SETTINGS = {"min_moves=2": 2, "default": 1}
NAMED = "The player's piece and final square are among three plans"
BEGUN = "The player's move begins one of three plans"
LOSES = "The move loses more than a pawn"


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


class Examiner:
    """Puts cases to the adviser. The `judge`, an installed Stockfish, says what a move loses."""

    def __init__(self, engine: Searcher, judge: Searcher, cache: Path | None) -> None:
        self._engine = engine
        self._searches, self._verdicts = KeptSearches(engine, cache), KeptSearches(judge, cache)

    def report(self, title: str, cases: Sequence[Case]) -> None:
        outcomes: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
        chance = random.Random(0)
        for case in cases:
            for question, name, outcome in self._outcomes(case, chance):
                outcomes[question][name].append(outcome)
        print(f"\n{title}")
        for question, each in outcomes.items():
            show_shares(question, each)

    def _outcomes(self, case: Case, chance: random.Random) -> Iterable[tuple[str, str, bool]]:
        board, lines = chess.Board(case.fen), self._searches.lines(case.fen)
        ends, is_manoeuvre = (case.played.from_square, case.end), case.end is not None
        if is_manoeuvre:
            read_off = {"read off the engine's five best lines": read_off_lines(board, lines.values())}
            for name, three in (plain_baselines(board, chance) | read_off).items():
                yield NAMED, name, ends in three
        yield LOSES, "the player's own", self._loses(case.fen, case.played)
        best, lines = checked_choice(board, self._engine, lines)
        for setting, least in SETTINGS.items() if is_manoeuvre else [("default", 1)]:
            advice = advice_on(board, self._engine, lines, best=best, min_moves=least)
            if is_manoeuvre:
                three = [(chess.square(*plan.start), chess.square(*plan.target)) for plan in advice.plans]
                yield NAMED, setting, ends in three
            yield BEGUN, setting, case.played.uci() in [plan.steps[0].uci for plan in advice.plans]
        yield LOSES, "the best move", self._loses(case.fen, best)

    def _loses(self, fen: str, move: chess.Move) -> bool:
        best = self._verdicts.deeper_line(fen)
        return move != best.moves[0] and best.score - self._verdicts.deeper_line(fen, move).score > 100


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


def measure_times(engine: str, cases: Sequence[Case]) -> None:
    """Each call starts the engine anew, as `advise(fen)` does."""
    chessroute.advise(chess.STARTING_FEN, engine=engine)
    print(f"Seconds: the median of {len(cases)} positions:")
    for setting, least in SETTINGS.items():
        times = [seconds(chessroute.advise, case.fen, min_moves=least, engine=engine) for case in cases]
        print(f"  {f'advise, {setting}':<40}{statistics.median(times):6.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, default=DATA, help="holds the games, in its folder `files`")
    parser.add_argument("--cache", type=Path, help="keeps the games and the engine's lines, as for the fit")
    parser.add_argument("--engine", default="none", help="the adviser's; by default, the bundled one")
    parser.add_argument(
        "--cases", type=int, default=400, help="masters' manoeuvres; each other sample has a quarter as many"
    )
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--times", action="store_true", help="only the times")
    only.add_argument("--quality", action="store_true", help="all but the times, so the machine may be busy")
    only.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    stockfish, quick = find_stockfish(), arguments.quick
    if stockfish is None or not arguments.data.is_dir():
        print(f"skipped: this needs an installed Stockfish, and the games in {arguments.data}")
        return
    few = Corpus(arguments.data, None, most_games=40 if quick else 200)
    if not arguments.times:
        corpus = few if quick else Corpus(arguments.data, arguments.cache)
        most, others = (1, 1) if quick else (arguments.cases, arguments.cases // 4)
        with searcher_for(arguments.engine) as engine, searcher_for(stockfish) as judge:
            examiner = Examiner(engine, judge, arguments.cache)
            examiner.report("Where a master began a manoeuvre", corpus.test.manoeuvres(most))
            examiner.report("Where an amateur began a manoeuvre", corpus.amateurs.manoeuvres(others))
            examiner.report("In any position of the masters' games", corpus.test.positions(others))
    if not arguments.quality:
        measure_times(arguments.engine, few.test.manoeuvres(1 if quick else 25))


if __name__ == "__main__":
    main()
