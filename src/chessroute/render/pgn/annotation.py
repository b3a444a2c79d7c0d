"""A review written into its game: glyphs, comments with arrows, and lines as variations."""

from collections.abc import Sequence

import chess
import chess.pgn

from chessroute.adviser.advice import Moment
from chessroute.model.step import color_name
from chessroute.positions.lines import move_of
from chessroute.render.pgn.export import add_comment, add_line, arrows, pgn_text

_GLYPHS = {
    "blunder": chess.pgn.NAG_BLUNDER,
    "mistake": chess.pgn.NAG_MISTAKE,
    "inaccuracy": chess.pgn.NAG_DUBIOUS_MOVE,
    "good plan": chess.pgn.NAG_GOOD_MOVE,
}
_JUDGEMENTS = set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))


def annotated(game: chess.pgn.Game, moments: Sequence[Moment]) -> str:
    """The game as PGN with the moments written in. Nothing is lost, and a second review repeats nothing."""
    by_move = {(moment.move, moment.side): moment for moment in moments}
    board = game.board()
    for node in list(game.mainline()):
        if moment := by_move.get((board.fullmove_number, color_name(board.turn))):
            _write_in(node, moment)
        board.push(node.move)
    return pgn_text(game)


def _write_in(node: chess.pgn.ChildNode, moment: Moment) -> None:
    played = () if moment.kind == "good plan" else (moment.played,)
    marks = arrows(red=played, green=moment.advised_steps)
    add_comment(node, f"{moment.kind.capitalize()}. {moment.comment} {marks}")
    if moment.kind in _GLYPHS and not node.nags & _JUDGEMENTS:
        node.nags.add(_GLYPHS[moment.kind])
    for steps in filter(None, (moment.better, moment.line)):
        add_line(node.parent, [move_of(step) for step in steps])
