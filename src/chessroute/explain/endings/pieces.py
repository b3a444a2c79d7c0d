"""Ideas of endings with pieces: winning one, shutting in a king, and gaining a move against a pawn."""

import chess

from chessroute.analysis.combinations import Combination
from chessroute.analysis.gains import lasting_gain
from chessroute.analysis.motifs import motifs_of
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.structure import Forces, ahead, union
from chessroute.analysis.variation import Variation
from chessroute.explain.endings.idea import EndingIdea, without_man
from chessroute.explain.tactics import gaining, motif_words
from chessroute.model.numbers import plural
from chessroute.positions.board import has_pieces, man_on, queening_square

_PLIES_OF_A_COMBINATION = 5
_SHRINKING = 0.8
"""The share of its room that a king may be left, for it to be called shut in."""


def combination(choice: Choice) -> EndingIdea | None:
    """The line soon takes a piece, by a fork, a pin or a skewer."""
    line = choice.line(_PLIES_OF_A_COMBINATION) if has_pieces(choice.board) else []
    variation = Variation(choice.board, (each.move for each in line))
    for ply in range(2, len(line), 2):
        prey = line[ply].board.piece_type_at(line[ply].target)
        if prey and prey != chess.PAWN:
            won = lasting_gain(choice.board, variation.moves) if choice.outcome == "win" else None
            deed = gaining(won) if won else f"gets rid of the {chess.piece_name(prey)}"
            for motif in motifs_of(variation.part(0, ply + 1)):
                return EndingIdea(motif.code, deed, motif_words(motif), won=Combination(won) if won else None)
            break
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
    if choice.after.is_check() or not 0 < _room_of(now) <= _SHRINKING * _room_of(was):
        return None
    detail = f"it can reach {plural(_room_of(now), 'square')} instead of {_room_of(was)}"
    return EndingIdea("confinement", f"shuts in {man_on(choice.after, choice.their_king)}", detail)


def _room_of(forces: Forces) -> int:
    """How many squares a lone king could walk to, if the other side stood still."""
    board = without_man(forces.board, chess.lsb(forces.king))
    free = ~Forces(board, not forces.color).attacked & ~board.occupied
    room, ring = 0, forces.king
    while ring := union(chess.BB_KING_ATTACKS[at] for at in chess.scan_forward(ring)) & free & ~room:
        room |= ring
    return room.bit_count()
