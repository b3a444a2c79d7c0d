"""Why to play one move, when it starts none of the plans that are shown."""

from collections.abc import Iterator, Sequence

import chess

from chessroute.adviser.plans.candidates import Candidate
from chessroute.analysis.structure import Forces
from chessroute.explain.reasons.choice import telling_reasons
from chessroute.explain.reasons.context import PlanContext, squares_named
from chessroute.explain.reasons.finders import PLAIN
from chessroute.positions.board import man_on, position_after, side_name
from chessroute.positions.safety import VALUES, is_safe_move


def reason_for_move(board: chess.Board, line: Sequence[chess.Move]) -> str | None:
    """A sentence or two on the first move of a search's line. None if there is nothing to say for it."""
    move = line[0]
    if move.promotion:
        return f"It makes a {chess.piece_name(move.promotion)}."
    if board.is_capture(move):
        return _capture(board, line)
    context = PlanContext(Forces(board, board.turn), Candidate(move.from_square, (move,)))
    reasons = telling_reasons(context, line)[:2]
    return " ".join(reason.text for reason in reasons if reason.kind != PLAIN) or None


def _capture(board: chess.Board, line: Sequence[chess.Move]) -> str:
    move = line[0]
    prey = move.to_square ^ 8 if board.is_en_passant(move) else move.to_square
    if len(line) == 1 or line[1].to_square != move.to_square:
        if is_safe_move(board, move):
            return f"It takes {man_on(board, prey)}."
        return f"It offers {man_on(board, move.from_square)} for {man_on(board, prey)}."
    given, taken = (VALUES[board.piece_type_at(square) or 0] for square in (move.from_square, prey))
    if (kind := board.piece_type_at(prey)) and kind == board.piece_type_at(move.from_square):
        deed = f"It exchanges {chess.piece_name(kind)}s on {chess.square_name(move.to_square)}"
    elif given >= taken:
        verb = "exchanges" if given == taken else "gives up"
        deed = f"It {verb} {man_on(board, move.from_square)} for {man_on(board, prey)}"
    else:
        deed = f"It takes {man_on(board, prey)}"
    end = position_after(board, line[:1])
    end.push(line[1])
    gain = next(_lasting_gains(Forces(board, board.turn), Forces(end, board.turn), move), None)
    return f"{deed}: after {board.variation_san(line[:2])}, {gain}." if gain else f"{deed}."


def _lasting_gains(before: Forces, after: Forces, capture: chess.Move) -> Iterator[str]:
    """What an exchange changes for the better, the weightiest first."""
    us, them = side_name(before.color), side_name(not before.color)
    if after.passed.bit_count() > before.passed.bit_count():
        yield f"{us} has a passed pawn on {_one_of(after.passed & ~before.passed)}"
    was, now = before.rival, after.rival
    if now.isolated.bit_count() > was.isolated.bit_count():
        yield f"{them} has an isolated pawn on {_one_of(now.isolated & ~was.isolated)}"
    if now.doubled.bit_count() > was.doubled.bit_count():
        yield f"{them} has doubled pawns on the {_one_of(now.doubled & ~was.doubled)[0]}-file"
    if was.has_bishop_pair and not now.has_bishop_pair:
        yield f"{them} no longer has both bishops"
    file = chess.square_file(capture.from_square)
    if chess.BB_FILES[file] & before.files & ~after.files and after.men & after.board.rooks:
        sort = "half-open" if chess.BB_FILES[file] & now.files else "open"
        yield f"the {chess.FILE_NAMES[file]}-file is {sort} for a rook"


def _one_of(squares: chess.Bitboard) -> str:
    return squares_named(squares & -squares)
