"""The pawn move with which the other side can spoil a plan."""

import chess
from chess import BB_SQUARES

from chessroute.adviser.reasons.context import Scene, side_name
from chessroute.positions.manoeuvre import played, position_after
from chessroute.positions.safety import can_win, is_safe_move


def counter_to(scene: Scene) -> str | None:
    """A safe pawn move, in answer to the first step, after which one of the traveller's stops is lost."""
    board = position_after(scene.before.board, scene.line[:1])
    stops = sum(BB_SQUARES[move.to_square] for move in scene.line[1:]) or scene.post
    replies = [
        reply
        for reply in board.generate_legal_moves(board.pawns, ~board.occupied & chess.BB_ALL)
        if chess.BB_PAWN_ATTACKS[board.turn][reply.to_square] & stops and is_safe_move(board, reply)
    ]
    for reply in replies:
        answered = board.copy(stack=False)
        answered.push(reply)
        if (stop := _first_lost_stop(answered, scene, reply.to_square)) is not None:
            effect = (
                f"attacks the {scene.piece}"
                if len(scene.line) == 1
                else f"takes {chess.square_name(stop)} from the {scene.piece}"
            )
            return f"{side_name(board.turn)} can answer with {board.san(reply)}, which {effect}."
    return None


def _first_lost_stop(board: chess.Board, scene: Scene, pawn: chess.Square) -> chess.Square | None:
    guarded = chess.BB_PAWN_ATTACKS[not scene.color][pawn]
    if len(scene.line) == 1:
        return scene.target if scene.kind not in (chess.PAWN, chess.KING) else None
    rest = scene.line[1:]
    for move, (before, after) in zip(rest, played(board, rest), strict=True):
        if guarded & BB_SQUARES[move.to_square] and (
            not before.is_legal(move) or can_win(after, move.to_square)
        ):
            return move.to_square
        if not before.is_legal(move) or before.is_capture(move):
            break
    return None
