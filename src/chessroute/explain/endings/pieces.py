"""Ideas of endings with pieces: winning one, shutting in a king, and gaining a move against a pawn."""

import chess

from chessroute.analysis.motifs import motifs_of
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.structure import Forces, ahead
from chessroute.explain.endings.idea import EndingIdea
from chessroute.explain.reasons.attacks import SHRINKING, room_of
from chessroute.model.numbers import plural
from chessroute.positions.board import has_pieces, man_on, queening_square

_PLIES_OF_A_COMBINATION = 5


def combination(choice: Choice) -> EndingIdea | None:
    """The line soon takes a piece, by a fork, a pin or a skewer."""
    line = choice.line(_PLIES_OF_A_COMBINATION) if has_pieces(choice.board) else []
    for ply in range(2, len(line), 2):
        prey = line[ply].board.piece_type_at(line[ply].target)
        if prey and prey != chess.PAWN:
            motifs = motifs_of(choice.board, [each.move for each in line[: ply + 1]])
            deed = f"{'wins' if choice.outcome == 'win' else 'gets rid of'} the {chess.piece_name(prey)}"
            return next(
                (EndingIdea(code, deed, text.replace("The ", "the ").rstrip(".")) for code, text in motifs),
                None,
            )
    return None


def king_before_its_pawn(choice: Choice) -> EndingIdea | None:
    """The best defence blocks its own pawn, and the winner's king uses the move that this gains."""
    line, them = choice.line(3), not choice.color
    if choice.outcome != "win" or choice.kind != chess.QUEEN or len(line) < 3 or line[2].kind != chess.KING:
        return None
    reply = line[1]
    is_blocked = ahead(reply.after.pieces_mask(chess.PAWN, them), them) & chess.BB_SQUARES[reply.king]
    if reply.kind != chess.KING or not is_blocked or reply.king != queening_square(reply.king, them):
        return None
    detail = f"that gains a move for {man_on(choice.after, choice.king)} to come nearer"
    return EndingIdea("tempo", "forces the king in front of its pawn", detail)


def shutting_in(choice: Choice) -> EndingIdea | None:
    """A queen or a rook leaves a bare king far less room."""
    was, now = (Forces(board, not choice.color) for board in (choice.board, choice.after))
    if choice.outcome != "win" or choice.kind not in (chess.QUEEN, chess.ROOK) or was.men != was.king:
        return None
    if choice.after.is_check() or room_of(now) > SHRINKING * room_of(was):
        return None
    detail = f"it can reach {plural(room_of(now), 'square')} instead of {room_of(was)}"
    return EndingIdea("confinement", f"shuts in {man_on(choice.after, choice.their_king)}", detail)
