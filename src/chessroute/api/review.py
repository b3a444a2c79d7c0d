"""`review`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import chess
import chess.pgn

from chessroute.adviser.advice import Review
from chessroute.adviser.advise import check_playable
from chessroute.api.books import BookLike, book_for
from chessroute.api.reading import GameLike, ListedGame, game_from, games_in
from chessroute.api.searchers import EngineLike, searcher_for
from chessroute.model.errors import ChessrouteError, InputError, quoted
from chessroute.model.messages import Command, Message, Option, Remedy
from chessroute.model.numbers import parse_integer
from chessroute.model.step import Color, color_name
from chessroute.reading.position import players_in
from chessroute.render.pgn.annotation import annotated
from chessroute.reviewing.accuracy import accuracy_of, chances_in
from chessroute.reviewing.moments import moments_of
from chessroute.reviewing.turns import turns_of

_GAMES_COUNTED = 1000
"""A database is not read to its end, only to say how long it is."""


def review(
    game: GameLike,
    *,
    side: Color | None = None,
    top: int = 5,
    thorough: bool = False,
    engine: EngineLike = "auto",
    book: BookLike = None,
    number: int | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Review:
    """Up to `top` moments of a game to learn from: its errors, and plans that were missed or well played.

    `side` is "white" or "black"; by default both. `number` picks a game of a file, counting from 1.
    `thorough` searches every move far deeper, and `book` names the games to take schemes from.
    """
    top, colors = parse_integer(top, "top", least=1), _colors_of(side)
    tree, warnings = _chosen_game(game, number, language, encoding)
    played = tree.end().board()
    check_playable(played.root())
    if not played.move_stack:
        raise InputError(
            "there are no moves to review", Remedy("{} takes a single position", Command("advise"))
        )
    with searcher_for(engine) as searcher:
        turns = turns_of(played, colors, searcher, thorough=thorough)
        moments, left_out = moments_of(turns, played.move_stack, searcher, book_for(book), top)
    if left_out:
        warnings.insert(0, _on_left_out(left_out))
    player = None if side is None else color_name(colors[0])
    origin = (int(number or 1), players_in(dict(tree.headers)), played.fen())
    pgn = annotated(tree, moments)
    chances = chances_in(turns, len(played.move_stack))
    accuracy = accuracy_of(chances, played.root().turn)
    return Review(
        *origin, player, searcher.name, tuple(warnings), tuple(moments), pgn, left_out, accuracy, chances
    )


def _chosen_game(
    game: GameLike, number: int | None, language: str | None, encoding: str | None
) -> tuple[chess.pgn.Game, list[Message]]:
    """The game, with a warning if it is the first of several and the caller may not know that."""
    if number is not None or isinstance(game, chess.Board | chess.pgn.Game):
        return game_from(game, number=number, language=language, encoding=encoding), []
    games = games_in(game, language=language, encoding=encoding)
    return next(games).read(), _on_other_games(games)


def _on_other_games(others: Iterator[ListedGame]) -> list[Message]:
    count = 1
    with suppress(ChessrouteError):
        for _ in islice(others, _GAMES_COUNTED):
            count += 1
    if count == 1:
        return []
    amount = f"more than {_GAMES_COUNTED:,}" if count > _GAMES_COUNTED else count
    remedies = Remedy("{} picks another", Option("number")), Remedy("{} takes them all", Command("study"))
    return [Message(f"This is the first of {amount} games.", *remedies, code="more games")]


def _on_left_out(count: int) -> Message:
    cause = "1 more error is left out." if count == 1 else f"{count} more errors are left out."
    return Message(cause, Remedy("{} shows more", Option("top")), code="left out")


def _colors_of(side: object) -> tuple[chess.Color, ...]:
    if side is None:
        return (chess.WHITE, chess.BLACK)
    if isinstance(side, str) and side.lower() in ("white", "black"):
        return (side.lower() == "white",)
    raise InputError(f"side must be 'white' or 'black', not {quoted(side)}")
