"""`advise` and `review`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeAlias

import chess
import chess.engine

from chessroute.adviser.advice import UNCHECKED, Advice, Review
from chessroute.adviser.advise import advice_on, check_playable, ending_of
from chessroute.adviser.plans.candidates import MAX_MOVES
from chessroute.adviser.review.annotation import annotated
from chessroute.adviser.review.moments import moments_of
from chessroute.adviser.search.engine import Engine, find_stockfish, running
from chessroute.adviser.search.lines import Searcher
from chessroute.adviser.search.lookahead import Lookahead
from chessroute.api.reading import GameLike, PositionLike, chess_square, game_from, position_from
from chessroute.files.text import PathLike
from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Command, Message, Option, Remedy
from chessroute.model.numbers import parse_integer
from chessroute.model.square import SquareLike
from chessroute.model.step import Color, color_name
from chessroute.positions.board import man_on, side_name
from chessroute.reading.position import players_in

EngineLike: TypeAlias = PathLike | chess.engine.SimpleEngine | Searcher | None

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
    engine: EngineLike = "auto",
    game: int | None = None,
    move: str | None = None,
    language: str | None = None,
) -> Advice:
    """The move to play now, and up to `top` plans of `min_moves` to five moves, each with its reasons.

    `start` keeps the plans to the man on that square. `engine` is "auto" (CHESSROUTE_ENGINE, or Stockfish
    if it is installed), None, a path, or an open `chess.engine.SimpleEngine`, which is left open.
    """
    top, min_moves = parse_integer(top, "top", least=1), parse_integer(min_moves, "min_moves", least=1)
    if min_moves > MAX_MOVES:
        raise InputError(f"a plan has {MAX_MOVES} moves at most, so none has {min_moves} or more")
    chosen = position_from(position, game=game, move=move, language=language)
    board = chosen.board
    check_playable(board)
    origin: dict[str, Any] = chosen.origin()
    if ending := ending_of(board):
        return Advice(board.fen(), None, None, (ending, Message("", *_LOOK_BACK)), (), **origin)
    home = None if start is None else _own_square(board, start)
    with searcher_for(engine) as searcher:
        advice = advice_on(board, searcher, searcher.lines(board), start=home, top=top, min_moves=min_moves)
    if move is None and chosen.game and (chosen.players or len(board.move_stack) >= _WHOLE_GAME_PLIES):
        advice = replace(
            advice, warnings=(*advice.warnings, Message("This is the game's last position.", *_LOOK_BACK))
        )
    return replace(advice, **origin)


def review(
    game: GameLike,
    *,
    side: Color | None = None,
    top: int = 5,
    engine: EngineLike = "auto",
    number: int | None = None,
    language: str | None = None,
) -> Review:
    """Up to `top` moments at which the move played differs most from the advice: blunders and missed plans.

    `side` is "white" or "black"; by default both. `number` picks a game of a file, counting from 1.
    """
    top, colors = parse_integer(top, "top", least=1), _colors_of(side)
    tree = game_from(game, number=number, language=language)
    played = tree.end().board()
    check_playable(played.root())
    if not played.move_stack:
        raise InputError(
            "there are no moves to review", Remedy("{} takes a single position", Command("advise"))
        )
    with searcher_for(engine) as searcher:
        moments = tuple(moments_of(played, colors, searcher, top))
    warnings = () if searcher.name else (UNCHECKED,)
    player = None if side is None else color_name(colors[0])
    origin = (int(number or 1), players_in(dict(tree.headers)), played.fen())
    return Review(*origin, player, searcher.name, warnings, moments, annotated(tree, moments))


@contextmanager
def searcher_for(engine: EngineLike) -> Iterator[Searcher]:
    """What `engine=` stands for. Pass it as `engine=` in turn, so that one process serves many positions."""
    if engine == "auto":
        engine = os.environ.get("CHESSROUTE_ENGINE", "").strip() or "auto"
        engine = find_stockfish() if engine == "auto" else engine
    if isinstance(engine, Engine | Lookahead):
        yield engine
    elif isinstance(engine, chess.engine.SimpleEngine):
        yield Engine(engine)
    elif engine is None or (isinstance(engine, str) and engine.lower() == "none"):
        yield Lookahead()
    elif isinstance(engine, str | os.PathLike) and os.fspath(engine):
        with running(os.fsdecode(engine)) as started:
            yield started
    else:
        raise InputError(
            f"{quoted(engine)} is not an engine; give auto, none, a path or an open SimpleEngine"
        )


def _own_square(board: chess.Board, start: SquareLike) -> chess.Square:
    square = chess_square(start)
    if board.color_at(square) is None:
        raise InputError(f"no man stands on {chess.square_name(square)}")
    if board.color_at(square) != board.turn:
        owner, mover = side_name(not board.turn), side_name(board.turn)
        raise InputError(f"{man_on(board, square)} is {owner}'s, but {mover} is to move")
    return square


def _colors_of(side: object) -> tuple[chess.Color, ...]:
    if side is None:
        return (chess.WHITE, chess.BLACK)
    if isinstance(side, str) and side.lower() in ("white", "black"):
        return (side.lower() == "white",)
    raise InputError(f"side must be 'white' or 'black', not {quoted(side)}")
