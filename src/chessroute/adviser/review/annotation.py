"""A review written into its game, as comments with arrows."""

from collections.abc import Sequence

import chess
import chess.pgn

from chessroute.adviser.advice import Moment
from chessroute.model.step import Step, color_name

_GLYPHS = {"blunder": chess.pgn.NAG_BLUNDER, "mistake": chess.pgn.NAG_MISTAKE}
_JUDGEMENTS = set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))


def annotated(game: chess.pgn.Game, moments: Sequence[Moment]) -> str:
    """Adds to the game, and takes nothing from it. A second review adds no second copy of a comment."""
    by_move = {(moment.move, moment.side): moment for moment in moments}
    board = game.board()
    for node in game.mainline():
        if moment := by_move.get((board.fullmove_number, color_name(board.turn))):
            arrows = [_arrow("R", moment.played), *(_arrow("G", step) for step in moment.advised_steps)]
            comment = f"{moment.kind.capitalize()}. {moment.comment} [%cal {','.join(arrows)}]".replace(
                "–", "-"
            )
            if comment not in node.comments:
                node.comments.append(comment)
            if moment.kind in _GLYPHS and not node.nags & _JUDGEMENTS:
                node.nags.add(_GLYPHS[moment.kind])
        board.push(node.move)
    return f"{game}\n"


def _arrow(colour: str, step: Step) -> str:
    return colour + "".join(chess.square_name(chess.square(*end)) for end in (step.start, step.target))
