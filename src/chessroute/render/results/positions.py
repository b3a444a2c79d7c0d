"""Pictures of chess positions, and of manoeuvres in them."""

from collections.abc import Sequence
from dataclasses import replace

import chess

from chessroute.model.board import CHESSBOARD
from chessroute.model.numbers import plural
from chessroute.model.square import Square
from chessroute.model.step import color_name
from chessroute.model.window import Window
from chessroute.positions.board import man_on, square_at
from chessroute.positions.journey import unsafe_squares
from chessroute.positions.manoeuvre import Manoeuvre, Reach
from chessroute.render.picture import Arrow, Diagram, Key, Man, Picture, Tint

_MANOEUVRES_DRAWN = 3


def position_diagram(board: chess.Board, manoeuvres: Sequence[Manoeuvre] = ()) -> Diagram:
    """The board from the side to move, with each manoeuvre's arrows, and the first one's stops numbered."""
    men = {
        square_at(square): Man(chess.piece_name(man.piece_type), color_name(man.color), man.symbol().upper())
        for square, man in board.piece_map().items()
    }
    arrows = [
        Arrow(step.start, step.target, series)
        for series, manoeuvre in enumerate(manoeuvres)
        for step in manoeuvre.steps
    ]
    steps = manoeuvres[0].steps if manoeuvres else ()
    labels = {step.target: str(number) for number, step in enumerate(steps, 1)}
    return Diagram(CHESSBOARD, Window(0, 0, 8, 8), men, labels=labels, arrows=arrows, flipped=not board.turn)


def picture(result: object) -> Picture | None:
    if not isinstance(result, Reach):
        return None
    board = chess.Board(result.fen)
    drawn = result.manoeuvres[:_MANOEUVRES_DRAWN] if result.target is not None else ()
    diagram = position_diagram(board, drawn)
    legend = [Key(series, each.notation) for series, each in enumerate(drawn) if each.steps]
    if result.target is None:
        diagram = replace(diagram, labels={each.target: str(each.moves) for each in result.manoeuvres})
    tints: dict[Square, Tint] = {}
    if traveller := result.start or next((each.start for each in drawn if each.steps), None):
        index = chess.square(*traveller)
        # A capture or a helper may have made a stop safe by the time that it is used.
        unsafe = {square_at(each) for each in unsafe_squares(board, index, result.rules.safety)}
        tints = dict.fromkeys(unsafe - diagram.labels.keys(), "unsafe")
        legend += [Key("unsafe", f"unsafe for {man_on(board, index)}")] if tints else []
    if isinstance(result.target, Square):
        tints[result.target] = "target"
        legend.append(Key("target", "target"))
    return Picture([replace(diagram, tints=tints)], _title(result, board), legend)


def _title(result: Reach, board: chess.Board) -> str:
    who = color_name(board.turn) if result.start is None else man_on(board, chess.square(*result.start))
    who = who.capitalize()
    if result.target is None:
        return f"{who}: moves to each square"
    outcome = "no route" if result.moves is None else plural(result.moves, "move")
    return f"{who} to {result.target}: {outcome}"
