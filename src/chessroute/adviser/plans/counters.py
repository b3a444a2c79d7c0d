"""What can spoil a plan that is not played out: a pawn move, or the capture of a man on his way."""

import chess
from chess import BB_SQUARES

from chessroute.explain.reasons.context import PlanContext
from chessroute.positions.board import after_move, played, position_after, side_name
from chessroute.positions.safety import can_win, is_safe_move


def counter_to(context: PlanContext) -> str | None:
    """A safe pawn move, in answer to the first step, after which one of the traveller's stops is lost."""
    board = position_after(context.before.board, context.line[:1])
    stops = sum(BB_SQUARES[move.to_square] for move in context.line[1:]) or context.post
    replies = [
        reply
        for reply in board.generate_legal_moves(board.pawns, ~board.occupied & chess.BB_ALL)
        if chess.BB_PAWN_ATTACKS[board.turn][reply.to_square] & stops and is_safe_move(board, reply)
    ]
    for reply in replies:
        if (stop := _first_lost_stop(after_move(board, reply), context, reply.to_square)) is not None:
            effect = (
                f"attacks the {context.piece}"
                if len(context.line) == 1
                else f"takes {chess.square_name(stop)} from the {context.piece}"
            )
            return f"{side_name(board.turn)} can answer with {board.san(reply)}, which {effect}."
    return None


def _first_lost_stop(board: chess.Board, context: PlanContext, pawn: chess.Square) -> chess.Square | None:
    guarded = chess.BB_PAWN_ATTACKS[not context.color][pawn]
    if len(context.line) == 1:
        return context.target if context.kind not in (chess.PAWN, chess.KING) else None
    rest = context.line[1:]
    for move, (before, after) in zip(rest, played(board, rest), strict=True):
        if guarded & BB_SQUARES[move.to_square] and (
            not before.is_legal(move) or can_win(after, move.to_square)
        ):
            return move.to_square
        if not before.is_legal(move) or before.is_capture(move):
            break
    return None
