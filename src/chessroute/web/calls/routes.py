"""The Routes view: one piece on one board."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, wraps
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from chessroute.api.routes import all_routes, count_routes, route
from chessroute.api.serialize import to_json
from chessroute.files.tables import Record
from chessroute.model.board import (
    Board,
    changed,
    parse_board,
    square_on,
    start_on,
    whole,
    with_blocked,
    with_wrap,
)
from chessroute.model.costs import Costs
from chessroute.model.errors import ChessrouteError, InputError, LimitError, quoted
from chessroute.model.legs import Squares
from chessroute.model.limits import MAX_MAPPED_SIDE
from chessroute.model.numbers import decimal_text, parse_integer
from chessroute.model.piece import Piece, has_costs, rays_on
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Spelling, Square, parse_square, parse_squares, spelled
from chessroute.render.artists import picture_of
from chessroute.render.picture import Man, Picture
from chessroute.render.results.routes import arrows_of_move
from chessroute.render.results.surveys import moves_picture
from chessroute.render.svg.document import picture_svg
from chessroute.routing.search.distances import search
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.men import man_json
from chessroute.web.messages import Reply

_MOST_STOPS_NAMED = 200
_DEAREST_PAINT = 255  # A square of the page holds its cost in a byte.
_CAPTIONS = ("The whole way", "Near the start", "Near the target")

_Answer = TypeVar("_Answer")


class _Question(NamedTuple):
    piece: Piece
    start: Square
    target: Square
    board: Board


def _spelling_on(board: Board) -> Spelling:
    """Letters only if every square has them: names count from 1 and numbers from 0, so they must not mix."""
    window = whole(board)
    return Spelling(letters=window is not None and Spelling().has_letters_for(window.far_corner))


def _in_one_spelling(call: Callable[[Fields], _Answer]) -> Callable[[Fields], _Answer]:
    @wraps(call)
    def answer(fields: Fields) -> _Answer:
        with spelled(_spelling_on(parse_board(fields.text("board")))):
            return call(fields)

    return answer


def _question(fields: Fields) -> _Question:
    board = _board(
        *map(fields.text, ("board", "walls", "costs", "wrap")), cut_corners=not fields.flag("corners")
    )
    ends = start_on(board, fields.text("start")), square_on(board, fields.text("target"))
    return _Question(Piece.parse(fields.text("piece")), *ends, board)


@lru_cache(maxsize=4)
def _board(size: str, walls: str, costs: str, wrap: str, *, cut_corners: bool) -> Board:
    """Every step of a drag sends the same walls, and reading them takes longer than the search."""
    board = with_wrap(with_blocked(parse_board(size), parse_squares(walls)), wrap or None)
    return changed(board, cut_corners=cut_corners, costs=_costs_on(board, _painted(costs)))


def _painted(text: str) -> dict[Square, int]:
    """The costs in text such as `b2*5 c3*9`."""
    costs = {}
    for word in text.split():
        name, _, number = word.partition("*")
        cost = costs[parse_square(name)] = parse_integer(number, f"the cost in {quoted(word)}", least=1)
        if cost > _DEAREST_PAINT:
            raise LimitError(f"the cost in {quoted(word)} is past the page's limit of {_DEAREST_PAINT}")
    return costs


def _costs_on(board: Board, painted: dict[Square, int]) -> Costs | None:
    window = whole(board)
    if not painted:
        return None
    if window is None or not _is_mapped(board):
        raise LimitError(
            f"costs need a board of up to {MAX_MAPPED_SIDE} squares a side; clear them for a larger one"
        )
    cells = bytearray(b"\1" * window.area)
    for square, cost in painted.items():
        cells[square_on(board, square).y * window.width + square.x] = cost
    return Costs(bytes(cells), 1, max(painted.values()))


def _is_mapped(board: Board) -> bool:
    window = whole(board)
    return window is not None and max(window.width, window.height) <= MAX_MAPPED_SIDE


def _chosen_route(fields: Fields) -> Route | NoRoute:
    """The first is `route`'s, which exists even where the others are too many to list."""
    piece, start, target, board = _question(fields)
    first, number = route(piece, start, target, board=board), fields.number("number")
    if number == 1 or not isinstance(first, Route):
        return first
    squares = list(islice(first.squares, MAX_MAPPED_SIDE**2))
    others = (each for each in all_routes(piece, start, target, board=board) if each.squares != squares)
    for place, other in enumerate(others, 2):
        if place == number:
            return other
    raise InputError(f"there is no route number {number}")


def piece_moves(fields: Fields) -> Record:
    """A small diagram, in rows from the top."""
    piece = Piece.parse(fields.text("piece"))
    (diagram,) = moves_picture(piece).diagrams
    marks = {**diagram.tints, **dict.fromkeys(diagram.board.blocked, "wall")}
    squares = sorted(diagram.window.squares(), key=lambda square: (-square.y, square.x))
    return {
        "name": piece.name,
        "betza": piece.betza,
        "man": man_json(Man(piece.name)),
        "side": diagram.window.width,
        "marks": ["man" if square in diagram.men else marks.get(square, "") for square in squares],
    }


def resized(fields: Fields) -> Record:
    """The ends, walls and costs on a board of another size. An end in the far corner stays there."""
    old, new = None, whole(board := parse_board(fields.text("size")))
    with suppress(ChessrouteError):  # A link may have a bad size, and this is the way to mend it.
        old = whole(parse_board(fields.text("board")))

    def moved(square: Square) -> Square:
        if new is None:
            return square
        if old and square == old.far_corner:
            return new.far_corner
        return Square(*(max(0, min(pair)) for pair in zip(square, new.far_corner, strict=True)))

    start, target = (moved(parse_square(fields.text(end))) for end in ("start", "target"))
    walls = [wall for wall in parse_squares(fields.text("walls")) if wall in board]
    name = _spelling_on(board).name
    return {
        "board": str(board),
        "start": name(start),
        "target": name(target),
        "walls": " ".join(name(wall) for wall in walls if wall not in (start, target)),
        "costs": " ".join(
            f"{name(at)}*{cost}" for at, cost in _painted(fields.text("costs")).items() if at in board
        ),
    }


@_in_one_spelling
def shortest(fields: Fields) -> Record:
    """`size` is None for a board that is too large to draw whole, which gets diagrams instead."""
    found = _chosen_route(fields)
    assert found.board
    assert found.piece
    is_mapped = _is_mapped(found.board)
    answer = to_json(found) | {
        "size": [found.board.width, found.board.height] if is_mapped else None,
        "man": man_json(Man(found.piece.name)),
        "has_costs": has_costs(found.piece, found.board),
        "ends": [str(found.start), str(found.target)],
        "walls": [*found.board.blocked] if is_mapped else [],
        "diagrams": [] if is_mapped else _diagrams(found),
    }
    if isinstance(found, Route) and is_mapped:
        answer["squares"] = answer["squares"] or [*found.squares]
        answer["stops"] = [*map(str, found.squares)] if found.moves <= _MOST_STOPS_NAMED else None
        answer["crossings"] = _crossings(found) if found.board.wrap else {}
    return answer


def _crossings(found: Route) -> Record:
    """For each move across a join, by its number from 0, the ends of the arrows that draw it."""
    moves = (arrows_of_move(found.board, *move) for move in pairwise(Squares(found.start, found.legs)))
    return {str(number): [each[:2] for each in arrows] for number, arrows in enumerate(moves) if arrows[1:]}


def _diagrams(found: Route | NoRoute) -> list[Record]:
    """The route's surroundings, or else an overview and its two ends. The page lays them out."""
    diagrams = picture_of(found).diagrams
    captions = _CAPTIONS if len(diagrams) > 1 else ("",)
    return [
        {
            "caption": caption,
            "svg": picture_svg(Picture([replace(diagram, caption="", axes=caption != _CAPTIONS[0])])),
        }
        for diagram, caption in zip(diagrams, captions, strict=True)
    ]


@_in_one_spelling
def count(fields: Fields) -> Record:
    piece, start, target, board = _question(fields)
    return {"count": decimal_text(count_routes(piece, start, target, board=board))}


@_in_one_spelling
def distances(fields: Fields) -> Reply:
    """Little-endian 32-bit distances, rank by rank from a1, with -1 for none. Too large a board has none."""
    piece, start, _, board = _question(fields)
    window = whole(board) if _is_mapped(board) else None
    cells = search(rays_on(piece, board), board, window, [start]).tobytes() if window else b""
    if window and len(cells) > 4 * window.area:
        raise LimitError("the page shows costs of up to 2,000,000,000; use smaller weights")
    return Reply(cells, "application/octet-stream")


@_in_one_spelling
def picture(fields: Fields) -> Reply:
    """The route's diagrams as one file. A board that the page draws itself, it saves itself."""
    return Reply(picture_svg(picture_of(_chosen_route(fields))).encode(), "image/svg+xml")
