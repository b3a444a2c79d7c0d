"""The Adviser view's questions about a position or a game."""

from typing import cast

import chess

from chessroute.api.advice import advise
from chessroute.api.reach import reach
from chessroute.api.review import review
from chessroute.api.serialize import to_json
from chessroute.files.tables import Record
from chessroute.model.messages import with_messages_worded
from chessroute.positions.board import square_at
from chessroute.positions.journey import unsafe_squares
from chessroute.positions.safety import Safety
from chessroute.web.calls.controls import control_name, for_the_page
from chessroute.web.calls.engine import warm_engine
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.games import board_after


def advice(fields: Fields) -> Record:
    board = board_after(fields)
    with warm_engine() as engine:
        found = with_messages_worded(advise(board, engine=engine), control_name)
    return to_json(found) | {"warnings": found.headline, "footnote": _unmarked(found.footnote)}


def ways(fields: Fields) -> Record:
    """One man's way to each square, or to `target` alone, which then says why there is none."""
    board, safety = board_after(fields), cast(Safety, fields.text("safety"))
    found = reach(board, fields.text("target") or None, start=fields.text("start"), safety=safety)
    assert found.start
    unsafe = unsafe_squares(board, chess.square(*found.start), found.rules.safety)
    return to_json(found) | {
        "unsafe": [square_at(square) for square in unsafe],
        "message": found.message and for_the_page(found.message),
    }


def moments(fields: Fields) -> Record:
    """`ply` counts the moves of the game before the one in question."""
    board = board_after(fields)
    with warm_engine() as engine:
        found = review(board, engine=engine)
    first_ply = board.root().ply()
    return {
        "moments": [
            {
                "ply": 2 * (moment.move - 1) + (moment.side == "black") - first_ply,
                "title": moment.title,
                "kind": moment.kind,
                "comment": moment.comment,
                "lines": [f"{name}: {moves}" for name, moves in moment.variations.items()],
                "played": to_json(moment.played),
                "advised": [to_json(step) for step in moment.advised_steps],
            }
            for moment in found.moments
        ],
        "footnote": " ".join(map(_unmarked, [*found.remarks, found.footnote])),
    }


def _unmarked(footnote: str) -> str:
    return for_the_page(footnote).replace("`", "")
