"""Which ideas are looked for, in the order in which they explain a move best."""

from collections.abc import Callable, Sequence
from itertools import islice

from chessroute.analysis.proofs.choices import Choice
from chessroute.explain.endings import corners, kings, pawns, pieces
from chessroute.explain.endings.idea import EndingIdea
from chessroute.positions.board import side_name


def _mate(choice: Choice) -> EndingIdea | None:
    return EndingIdea("mate", "mates") if choice.after.is_checkmate() else None


def _liquidation(choice: Choice) -> EndingIdea | None:
    if not choice.after.is_insufficient_material() or choice.proof.is_pressing:
        return None
    return EndingIdea("capture", f"leaves {side_name(not choice.color)} nothing to mate with")


def _waiting(choice: Choice) -> EndingIdea | None:
    if not choice.is_zugzwang or choice.board.is_capture(choice.move) or choice.move.promotion:
        return None
    them = side_name(not choice.color)
    return EndingIdea("zugzwang", f"puts {them} in zugzwang", f"{them} would do better if it could pass")


_WHOLE_STORIES = (
    _mate,
    _liquidation,
    corners.underpromotion,
    pawns.breakthrough,
    pawns.two_aims,
    pawns.run_to_queen,
    pawns.spare_move,
    pawns.decoy,
    kings.triangulation,
)
_PARTS = (
    (corners.safe_corner, corners.bishops_corner, corners.mating_corner),
    (pawns.inside_the_square, kings.zugzwang),
    (kings.key_square,),
    (kings.shouldering,),
    (corners.stalemate, corners.stalemate_corner),
)
"""These may be told together, one of each group."""
_LESSER = (
    kings.standing_in_the_way,
    pieces.combination,
    pieces.king_before_its_pawn,
    _waiting,
    pieces.shutting_in,
)


def ideas_in(choice: Choice, most: int = 1) -> list[EndingIdea]:
    """The ideas that the move shows, the most telling first. A move that loses anyway has none."""

    def firsts(*groups: Sequence[Callable[[Choice], EndingIdea | None]]) -> list[EndingIdea]:
        found = (next(filter(None, (find(choice) for find in group)), None) for group in groups)
        return list(islice(filter(None, found), most))

    return [] if choice.outcome == "loss" else firsts(_WHOLE_STORIES) or firsts(*_PARTS) or firsts(_LESSER)
