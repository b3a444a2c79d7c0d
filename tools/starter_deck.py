"""Makes the Practice view's starter deck: `python -m tools.starter_deck`.

The positions, lines and words are composed here. Which moves are right, and how each of the others is
answered, comes from the engine, or for an ending from the tables.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import chess

from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.chances import fall_between
from chessroute.analysis.gains import to_quiet_end
from chessroute.analysis.proofs.prover import Prover
from chessroute.api.deck import FORMAT, FORMAT_VERSION
from chessroute.api.searchers import searcher_for
from chessroute.coaching.answers import MARGIN, MOST_ANSWERS
from chessroute.engine.lines import Searcher
from chessroute.files.output import write_file
from chessroute.files.tables import Record
from chessroute.positions.board import position_after, side_name
from chessroute.positions.lines import first_mans_steps, steps_of

_DEPTH = 14
_PATH = Path(__file__).parent.parent / "src/chessroute/coaching/starter.json"


class Sketch(NamedTuple):
    """`line` and `played` are in SAN. A manoeuvre's route is that of the man that moves first."""

    kind: str
    fen: str
    line: str
    comment: str
    task: str = ""
    played: str = ""


SKETCHES = (
    Sketch(
        "mistake",
        "2r3k1/p4ppp/1q6/8/8/8/P3QPPP/4R1K1 w - - 0 24",
        "Qe8+ Rxe8 Rxe8#",
        "This misses a mate. One rook guards Black's back rank, and White can come to e8 twice.",
        played="h3",
    ),
    Sketch(
        "manoeuvre",
        "K7/1N6/8/8/7p/8/8/k7 w - - 0 60",
        "Nc5 h3 Ne4 h2 Ng3",
        "The pawn needs three moves, and so does the knight: by way of e4 to g3 or f2, where it guards h1.",
        "The pawn is running. Find the knight a way to stop it.",
    ),
    Sketch(
        "ending",
        "8/4k3/8/3KP3/8/8/8/8 b - - 0 55",
        "Kd7 e6+ Ke7 Ke5 Ke8",
        "Face the other king, so that it cannot get in front of its pawn. When you must give way, go straight"
        " back on the pawn's file.",
        "Hold the ending.",
    ),
    Sketch(
        "mistake",
        "2r3k1/pp3p1p/6p1/3q4/6N1/7P/PP3PP1/R3R1K1 w - - 0 22",
        "Nf6+ Kg7 Nxd5",
        "This attacks the queen, which simply moves. From f6 the knight forks the king and the queen.",
        played="Ne3",
    ),
    Sketch(
        "mistake",
        "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3",
        "g6",
        "This attacks the queen, but allows Qxf7#. Before you make a threat, ask what the last move"
        " threatens.",
        played="Nf6",
    ),
    Sketch(
        "manoeuvre",
        "qrb3rk/pp3p1p/2p1pPpQ/3pP1P1/n2P4/8/P6P/5R1K w - - 0 28",
        "Rf4 Nb6 Rh4 Nd7 Qxh7#",
        "The queen cannot mate alone. The rook goes up and across to the h-file, and then h7 falls.",
        "One piece stands idle. Bring it into the attack.",
    ),
    Sketch(
        "ending",
        "8/8/4k3/8/8/4K3/4P3/8 w - - 0 50",
        "Ke4",
        "The king goes first. Two ranks ahead of its pawn, it has a pawn's move in hand to make the other"
        " king give way.",
        "Win the ending.",
    ),
    Sketch(
        "mistake",
        "8/5pk1/1r4p1/8/8/3K3Q/5P2/8 b - - 0 48",
        "Rb3+ Ke4 Rxh3",
        "This is the wrong check. The king and the queen share a rank, so a check along it is a skewer.",
        played="Rd6+",
    ),
    Sketch(
        "mistake",
        "r3kb1r/ppp2ppp/8/4q3/8/8/PPP2PPP/R1BQ1RK1 w kq - 0 12",
        "Re1 Qxe1+ Qxe1+",
        "This gives Black time to cover the e-file. The queen stands in front of the king, and can be"
        " pinned.",
        played="c3",
    ),
    Sketch(
        "ending",
        "8/6k1/7R/7K/8/8/8/8 w - - 0 70",
        "Kg5",
        "The rook fences the king in, and your king comes close. Check when the kings face each other.",
        "Win the ending: mate with the rook.",
    ),
)


def card_of(sketch: Sketch, engine: Searcher) -> Record:
    board = chess.Board(sketch.fen)
    line = _moves(board, sketch.line)
    is_proved = sketch.kind == "ending"
    for ply in range(2, len(line), 2):
        accepted, _ = _answers(position_after(board, line[:ply]), engine, is_proved=is_proved)
        assert line[ply] in accepted, f"{sketch.line} goes wrong at {line[ply]}"
    accepted, variations = _answers(board, engine, is_proved=is_proved)
    played = _moves(board, sketch.played)
    assert line[0] in accepted, f"{sketch.line} starts wrongly"
    assert len(accepted) <= MOST_ANSWERS, f"{sketch.fen} has too many right moves"
    assert not set(played) & set(accepted), f"{sketch.played} is no mistake"
    task = sketch.task or f"Find a better move than {sketch.played}."
    return {
        "fen": sketch.fen,
        "kind": sketch.kind,
        "task": f"{side_name(board.turn)} to move. {task}",
        "comment": sketch.comment,
        "proved": is_proved,
        "accepted": _uci(sorted(accepted, key=lambda move: move != line[0])),
        "line": _uci(line),
        "route": [step.uci for step in first_mans_steps(steps_of(board, line))]
        * (sketch.kind == "manoeuvre"),
        "refutation": next((_uci(each) for each in variations if [*each[:1]] == played), []),
        "variations": [" ".join(_uci(each)) for each in variations],
    }


def _answers(
    board: chess.Board, engine: Searcher, *, is_proved: bool
) -> tuple[list[chess.Move], list[Sequence[chess.Move]]]:
    """The right moves, and a variation for each legal one."""
    lines = sorted(engine.lines(board, depth=_DEPTH).values(), key=lambda line: -line.score)
    variations: list[Sequence[chess.Move]] = [to_quiet_end(board, line.moves, 2) for line in lines]
    if not is_proved:
        return [line.moves[0] for line in lines if fall_between(lines[0], line) < MARGIN], variations
    proof = Prover(log_chances).proof(board)
    assert proof
    return proof.keeping, variations


def _moves(board: chess.Board, words: str) -> list[chess.Move]:
    board = board.copy()
    return [board.push_san(word) for word in words.split()]


def _uci(moves: Sequence[chess.Move]) -> list[str]:
    return [move.uci() for move in moves]


def main() -> None:
    with searcher_for("auto") as engine:
        cards = ",\n".join(json.dumps(card_of(sketch, engine)) for sketch in SKETCHES)
    head = json.dumps({"format": FORMAT, "version": FORMAT_VERSION, "player": "Starter deck"})
    write_file(_PATH, f'{head[:-1]}, "cards": [\n{cards}\n]}}\n')


if __name__ == "__main__":
    main()
