"""`review`."""

import chess
import chess.engine

from chessroute.adviser.advice import UNCHECKED, Review
from chessroute.adviser.advise import check_playable
from chessroute.adviser.review.annotation import annotated
from chessroute.adviser.review.moments import moments_of
from chessroute.api.reading import GameLike, game_from
from chessroute.api.searchers import EngineLike, searcher_for
from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Command, Remedy
from chessroute.model.numbers import parse_integer
from chessroute.model.step import Color, color_name
from chessroute.reading.position import players_in


def review(
    game: GameLike,
    *,
    side: Color | None = None,
    top: int = 5,
    engine: EngineLike = "auto",
    number: int | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Review:
    """Up to `top` moments at which the move played differs most from the advice: blunders and missed plans.

    `side` is "white" or "black"; by default both. `number` picks a game of a file, counting from 1.
    """
    top, colors = parse_integer(top, "top", least=1), _colors_of(side)
    tree = game_from(game, number=number, language=language, encoding=encoding)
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


def _colors_of(side: object) -> tuple[chess.Color, ...]:
    if side is None:
        return (chess.WHITE, chess.BLACK)
    if isinstance(side, str) and side.lower() in ("white", "black"):
        return (side.lower() == "white",)
    raise InputError(f"side must be 'white' or 'black', not {quoted(side)}")
