"""The searcher over the WebAssembly Stockfish, to which a search is a plain call, in a browser or here."""

import re
from collections.abc import Callable

import chess

from chessroute.engine.lines import MATE, Line
from chessroute.engine.uci import Go, Report, UciSearcher
from chessroute.model.limits import MAX_ENGINE_SECONDS

_INFO = re.compile(r"^info depth (\d+) .*?score (cp|mate) (-?\d+)( \w+bound)? .*? pv (.+)$", re.MULTILINE)
# A phone is several times slower than a laptop, and should still reach the same depth.
_MILLISECONDS = 3 * 1000 * MAX_ENGINE_SECONDS
_SEVENTY_FIVE_MOVES = 150


class EmbeddedEngine(UciSearcher):
    """`tell` takes UCI commands, one on each line, and gives all that the engine says to them."""

    def __init__(self, tell: Callable[[str], str]) -> None:
        self._tell = tell
        greeting = tell("uci")
        name = re.findall(r"^id name (.+)$", greeting, re.MULTILINE)[0]
        super().__init__(name, int(re.findall(r"name MultiPV .* max (\d+)", greeting)[0]))

    def run(self, board: chess.Board, go: Go) -> tuple[list[Report], chess.Move | None]:
        limits = {"depth": go.depth, "nodes": go.nodes, "movetime": _MILLISECONDS}
        limits_text = " ".join(f"{name} {value}" for name, value in limits.items() if value)
        among = " ".join(["searchmoves", *map(board.uci, go.among)]) if go.among else ""
        said = self._tell(
            f"setoption name UCI_Chess960 value {str(board.chess960).lower()}\n"
            f"setoption name MultiPV value {go.lines}\n"
            f"ucinewgame\nposition {_position(board)}\ngo {limits_text} {among}"
        )
        chosen = re.findall(r"^bestmove (\w+)", said, re.MULTILINE)
        reports = [_report(*found) for found in _INFO.findall(said)]
        return reports, chess.Move.from_uci(chosen[0]) if chosen else None


def _position(board: chess.Board) -> str:
    """With the moves that led to it, as they decide what is a repetition. UCI has no null move."""
    if not all(board.move_stack):
        board = board.copy(stack=False)
    root = board.root()
    # Stockfish refuses counts that no game reaches, and uses the move's number only to share out its time.
    root.halfmove_clock, root.fullmove_number = min(root.halfmove_clock, _SEVENTY_FIVE_MOVES), 1
    fen = root.fen(shredder=board.chess960)
    return " ".join(["fen", fen, "moves", *(move.uci() for move in board.move_stack)])


def _report(depth: str, unit: str, amount: str, bound: str, moves: str) -> Report:
    score = int(amount)
    if unit == "mate":
        score = (MATE if score > 0 else -MATE) - score
    return Report(Line(score, tuple(map(chess.Move.from_uci, moves.split()))), int(depth), bool(bound))
