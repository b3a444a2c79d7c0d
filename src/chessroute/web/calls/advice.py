"""The Adviser view's questions about a position or a game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import chess

from chessroute.adviser.advice import Advice, Moment, Plan
from chessroute.adviser.plans.written import read_plan
from chessroute.adviser.schemes.results import Scheme
from chessroute.api.advice import advise
from chessroute.api.handouts import documents_of
from chessroute.api.reach import reach
from chessroute.api.review import review
from chessroute.api.serialize import to_json
from chessroute.explain.claims import Claim
from chessroute.files.tables import Record
from chessroute.model.limits import MAX_ADVICE_TABLE_MEN
from chessroute.model.messages import with_messages_worded
from chessroute.model.step import color_name
from chessroute.positions.board import played, square_at, with_turn
from chessroute.positions.journey import unsafe_squares
from chessroute.positions.lines import numbered, steps_of
from chessroute.positions.manoeuvre import manoeuvre_of
from chessroute.positions.safety import Safety
from chessroute.web.calls.controls import control_name, for_the_page
from chessroute.web.calls.engine import warm_engine
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.games import board_after, frame_of, frames_of, game_along, variation_frames


def advice(fields: Fields) -> Record:
    """With a `plan` of the user's own, the plans are that one and the best."""
    board, plan = board_after(fields), fields.text("plan")
    with warm_engine() as engine:
        if plan:
            found = advise(board, engine=engine, plan=plan, top=2, book="none")
        else:
            found = advise(board, engine=engine)
    found = with_messages_worded(found, control_name)
    return to_json(found) | {
        "warnings": found.warnings,
        "claims": _claims_json(board, found.claims),
        "footnote": _unmarked(found.footnote),
        "line": variation_frames(board, found.line),
        "is_small_ending": _is_small_ending(board, found),
        "plans": [_plan_json(board, each) for each in found.plans],
        "their_plan": found.their_plan and _plan_json(board, found.their_plan),
        "scheme": found.scheme and _scheme_json(board, found.scheme),
        "their_scheme": found.their_scheme and _scheme_json(board, found.their_scheme),
    }


def sketch(fields: Fields) -> Record:
    """The user's `plan` as far as it is drawn, and the `frame` from which it may go on."""
    board = board_after(fields)
    plan = read_plan(board, fields.text("plan"), None)
    drawn = manoeuvre_of(board, plan.start, plan.line)
    *_, (_, end) = played(board, plan.line)
    return to_json(drawn) | {"frame": frame_of(with_turn(end, board.turn))}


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
    """The `top` moments of a review, and its `documents` to download, by suffix."""
    game = game_along(fields)
    with warm_engine() as engine:
        found = review(game, engine=engine, top=fields.number("top"))
    found = replace(found, game=fields.number("number"))
    first, steps = game.board().ply(), steps_of(game.board(), game.mainline_moves())
    return {
        "moments": [_moment_json(game.board(), moment) for moment in found.moments],
        "left_out": found.left_out,
        "accuracy": found.accuracies,
        "chances": found.chances,
        "moves": ["", *(numbered([step], (first + ply) // 2 + 1) for ply, step in enumerate(steps))],
        "footnote": _unmarked(found.footnote),
        "documents": {suffix: write() for suffix, write in documents_of(found).items()},
    }


def _is_small_ending(board: chess.Board, found: Advice) -> bool:
    """Whether the Endings view can solve it. That view has no castling, and reads no Syzygy files."""
    is_solvable = found.proved_by == "pawn proof" or board.occupied.bit_count() <= MAX_ADVICE_TABLE_MEN
    return is_solvable and bool(found.proved_by) and not board.castling_rights


def _plan_json(board: chess.Board, plan: Plan) -> Record:
    return to_json(plan) | {
        "line": variation_frames(board, plan.line),
        "claims": _claims_json(board, plan.claims),
    }


def _claims_json(board: chess.Board, claims: Sequence[Claim]) -> list[Record]:
    """Each with the `frames` of its line, from its own position on."""
    starts = (chess.Board(each.fen, chess960=board.chess960) for each in claims)
    return [
        to_json(each) | {"frames": frames_of(start, [chess.Move.from_uci(step.uci) for step in each.line])}
        for each, start in zip(claims, starts, strict=True)
    ]


def _scheme_json(board: chess.Board, scheme: Scheme) -> Record:
    return to_json(scheme) | {
        "color": color_name(chess.Board(scheme.fen).turn),
        "routes": [to_json(each) | {"claims": _claims_json(board, each.claims)} for each in scheme.routes],
        "line": variation_frames(board, scheme.line),
        "examples": list(map(str, scheme.examples)),
    }


def _moment_json(start: chess.Board, moment: Moment) -> Record:
    """`ply` counts the moves of the game before the one in question."""
    board = chess.Board(moment.advice.fen, chess960=start.chess960)
    return {key: value for key, value in to_json(moment).items() if key != "advice"} | {
        "ply": board.ply() - start.ply(),
        "title": moment.title,
        "claims": _claims_json(board, moment.claims),
        "line": variation_frames(board, moment.line),
        "better": variation_frames(board, moment.better),
        "advised": [to_json(step) for step in moment.advised_steps],
    }


def _unmarked(footnote: str) -> str:
    return for_the_page(footnote).replace("`", "")
