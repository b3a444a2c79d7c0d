"""`advise`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import chess
import chess.engine

from chessroute.adviser.advice import Advice
from chessroute.adviser.advise import check_playable, full_advice
from chessroute.adviser.plans.candidates import MAX_MOVES
from chessroute.adviser.plans.written import read_plan
from chessroute.adviser.schemes.scheme import with_schemes
from chessroute.api.books import BookLike, book_for
from chessroute.api.reading import PositionLike, chess_square, position_from
from chessroute.api.searchers import EngineLike, searcher_for
from chessroute.explain.notes import game_over
from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Command, Message, Option, Remedy
from chessroute.model.numbers import parse_integer
from chessroute.model.square import SquareLike
from chessroute.positions.board import man_on, side_name
from chessroute.positions.manoeuvre import Manoeuvre, PositionStep
from chessroute.reading.moves.notation import parse_language

PlanLike: TypeAlias = str | Manoeuvre | Sequence[chess.Move | PositionStep | SquareLike]

_WHOLE_GAME_PLIES = 40
"""Fewer moves than these, with no players named, are taken for a way to type a position."""
_LOOK_BACK = (
    Remedy("{} shows the game's key moments", Command("review")),
    Remedy("{} advises on an earlier position", Option("move", "12w")),
)


def advise(
    position: PositionLike,
    *,
    start: SquareLike | None = None,
    top: int = 3,
    min_moves: int = 1,
    plan: PlanLike | None = None,
    engine: EngineLike = "auto",
    book: BookLike = None,
    game: int | None = None,
    move: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Advice:
    """The move to play now, and up to `top` plans of `min_moves` to five moves, each with its reasons.

    Where an ending's `outcome` can be proved, no move is offered that spoils it. Elsewhere
    an engine plays each plan out. `plan` is one's own, such as "Nd2-f1-g3": it is judged in the same way, and
    comes first. `start` keeps the plans to the man on that square.

    `engine` is a path, an open `chess.engine.SimpleEngine`, which is left open, or None for the Stockfish
    that comes with chessroute. "auto" is CHESSROUTE_ENGINE, or else an installed Stockfish, or else None.
    `book` is a file of games from which to draw the schemes, in place of the masters' that are shipped.
    """
    top, min_moves = parse_integer(top, "top", least=1), parse_integer(min_moves, "min_moves", least=1)
    if min_moves > MAX_MOVES:
        raise InputError(f"a plan has {MAX_MOVES} moves at most, so none has {min_moves} or more")
    chosen = position_from(position, game=game, move=move, language=language, encoding=encoding)
    board = chosen.board
    check_playable(board)
    origin: dict[str, Any] = chosen.origin()
    if ending := game_over(board):
        return Advice(
            board.fen(),
            None,
            None,
            (ending.text, Message("", *_LOOK_BACK)),
            (),
            outcome="loss" if board.is_checkmate() else "draw",
            claims=(ending,),
            **origin,
        )
    home = None if start is None else _own_square(board, start)
    asked = None if plan is None else read_plan(board, _plan_text(plan), parse_language(language))
    precedents = book_for(book)
    with searcher_for(engine) as searcher:
        advice = full_advice(board, searcher, start=home, top=top, min_moves=min_moves, asked=asked)
        advice = with_schemes(advice, board, precedents, searcher)
    if move is None and chosen.game and (chosen.players or len(board.move_stack) >= _WHOLE_GAME_PLIES):
        advice = replace(
            advice, warnings=(*advice.warnings, Message("This is the game's last position.", *_LOOK_BACK))
        )
    return replace(advice, **origin)


def _plan_text(plan: PlanLike) -> str:
    """A manoeuvre, or a list of moves or of squares, as it would be written."""
    if isinstance(plan, str):
        return plan
    if isinstance(plan, Manoeuvre):
        return plan.notation
    if not isinstance(plan, Sequence):
        raise InputError(f"{quoted(plan)} is not a plan; write it like Nd2-f1-g3")
    return " ".join(
        str(each)
        if isinstance(each, str | chess.Move | PositionStep)
        else chess.square_name(chess_square(each))
        for each in plan
    )


def _own_square(board: chess.Board, start: SquareLike) -> chess.Square:
    square = chess_square(start)
    if board.color_at(square) is None:
        raise InputError(f"no man stands on {chess.square_name(square)}")
    if board.color_at(square) != board.turn:
        owner, mover = side_name(not board.turn), side_name(board.turn)
        raise InputError(f"{man_on(board, square)} is {owner}'s, but {mover} is to move")
    return square
