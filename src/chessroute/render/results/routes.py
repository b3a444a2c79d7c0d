"""Pictures of one piece's routes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from chessroute.model.board import Board, clipped, whole
from chessroute.model.legs import Squares
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, rays_on
from chessroute.model.ray import landings
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Square, wrapped
from chessroute.model.window import Window
from chessroute.render.picture import Arrow, Diagram, Key, Man, Picture, Tint
from chessroute.routing.vectors import minus, plus

_WIDEST, _TALLEST = 40, 64
"""The largest window that is drawn whole; a terminal has more room down than across."""
_END_MARGIN = 4
_STOPS_NEAR_AN_END = 80
_OVERVIEW_POINTS = 4000
_MOST_MOVES_DRAWN = 100_000
_POINTS_TRIED_FOR_A_JOIN = 64
_LEGEND = (Key("reach", "one move away"), Key("target", "target"))


def picture(result: object) -> Picture | None:
    if isinstance(result, Route):
        return _picture_of_all([result], result.headline)
    if isinstance(result, NoRoute) and result.piece and result.board and result.start and result.target:
        title = f"{result.piece} from {result.start} to {result.target}: no route"
        return route_picture(result.piece, result.board, [(result.start, result.target)], None, title)
    return None


def drawable_routes(routes: Iterator[Route]) -> list[Route]:
    """Take as many routes as one picture can hold. There may be more than could ever be listed."""
    taken = []
    for route in routes:
        taken.append(route)
        if _is_full(taken):
            break
    return taken


def _is_full(routes: Sequence[Route]) -> bool:
    return len(routes) * routes[0].moves >= _MOST_MOVES_DRAWN


def joint_picture(routes: Sequence[Route]) -> Picture:
    """Routes that answer one query, on one board."""
    first = routes[0]
    tally = "the first " * _is_full(routes) + plural(len(routes), "route")
    return _picture_of_all(routes, f"{first.headline}, {tally}")


def _picture_of_all(routes: Sequence[Route], title: str) -> Picture:
    lines = [Squares(route.start, route.legs) for route in routes]
    moves = max(route.moves for route in routes)
    return route_picture(routes[0].piece, routes[0].board, lines, moves, title)


def route_picture(
    piece: Piece, board: Board, routes: Sequence[Sequence[Square]], moves: int | None, title: str
) -> Picture:
    """The whole board, or the part with the routes, or else an overview and a window round each end.

    `moves` are those of the longest; with None, the routes are just their two ends. Where a route crosses
    a join, its coordinates run on past the edge.
    """
    start, target = routes[0][0], wrapped(*routes[0][-1], board.joins)
    tints: dict[Square, Tint] = {target: "target"}
    base = Diagram(board, Window(*start, 1, 1), men={start: Man(piece.name)}, tints=tints)
    outline = _outline(routes, moves)
    passed = (wrapped(*square, board.joins) for line in outline for square in line)
    around = clipped(Window.around([start, target, *passed], 2), board)
    stops = 0 if moves is None else min(moves + 1, _STOPS_NEAR_AN_END)
    last = (moves or 0) + 1
    name = str if last <= 1000 else lambda number: f"n{number - last + 1 or ''}"
    for window in (whole(board), around):
        if window and window.width <= _WIDEST and window.height <= _TALLEST:
            if last > _OVERVIEW_POINTS:
                # Only a walk that goes round and round has so many stops in so small a window.
                end = _close_up(base, piece, window, routes, range(last - stops, last), name)
                return Picture([replace(end, caption="the last moves, up to move n")], title, _LEGEND)
            numbers = range(0 if moves is None else last)
            return Picture([_close_up(base, piece, window, routes, numbers, str)], title, _LEGEND)

    view = _overview_window(board, around)
    overview = replace(
        base, window=view, arrows=_arrows(board, outline), caption="the whole way", axes=view == whole(board)
    )
    first_stops = _close_up(base, piece, _window_round(start, board), routes, range(stops), str)
    last_stops = _close_up(base, piece, _window_round(target, board), routes, range(last - stops, last), name)
    ending = f"near {target}" + ("" if last <= 1000 else ", at move n")
    ends = [replace(first_stops, caption=f"near {start}"), replace(last_stops, caption=ending)]
    return Picture([overview, *ends], title, _LEGEND)


def _outline(routes: Sequence[Sequence[Square]], moves: int | None) -> list[list[Square]]:
    """Each route's squares, thinned evenly where there are too many to draw."""
    if moves is None:
        return []
    if moves <= _OVERVIEW_POINTS:
        return [list(route) for route in routes]
    lengths = [moves] if len(routes) == 1 else [len(route) - 1 for route in routes]
    return [
        [route[length * share // _OVERVIEW_POINTS] for share in range(_OVERVIEW_POINTS + 1)]
        for route, length in zip(routes, lengths, strict=True)
    ]


def _arrows(board: Board, lines: Iterable[Sequence[Square]]) -> list[Arrow]:
    steps = (step for line in lines for step in pairwise(line))
    return list(dict.fromkeys(arrow for step in steps for arrow in arrows_of_move(board, *step)))


def arrows_of_move(board: Board, start: Square, end: Square) -> list[Arrow]:
    """One arrow; or across a join, a copy for each stretch on the board, which its edges cut off."""
    joins = board.joins
    if joins is None or (start in board and end in board):
        return [Arrow(start, end)]
    (dx, dy), parts = minus(end, start), _POINTS_TRIED_FOR_A_JOIN
    passed = (plus(start, (round(dx * n / parts), round(dy * n / parts))) for n in range(parts))
    shifts = dict.fromkeys(minus(wrapped(*square, joins), square) for square in (*passed, end))
    return [Arrow(Square(*plus(start, shift)), Square(*plus(end, shift))) for shift in shifts]


def _overview_window(board: Board, around: Window) -> Window:
    """The whole board, unless the route would be lost in it."""
    window = whole(board)
    if window and max(window[2:]) <= 20 * max(around[2:]):
        return window
    margin = max(around[2:]) // 20
    return clipped(around.widened(margin, margin), board)


def _window_round(square: Square, board: Board) -> Window:
    """A window of full size, moved off centre where it meets an edge."""
    side = 2 * _END_MARGIN + 1
    seen = clipped(Window.around([square], _END_MARGIN), board)
    margins = side - seen.width, side - seen.height
    return clipped(
        Window(seen.x - margins[0], seen.y - margins[1], side + margins[0], side + margins[1]), board
    )


def _close_up(
    base: Diagram,
    piece: Piece,
    window: Window,
    routes: Sequence[Sequence[Square]],
    numbers: range,
    name: Callable[[int], str],
) -> Diagram:
    """The window, with those stops of the routes that have these numbers."""
    board, stretches = base.board, [route[numbers.start : numbers.stop] for route in routes]
    labels = {
        wrapped(*square, board.joins): name(number)
        for stops in stretches
        for number, square in zip(numbers, stops, strict=False)
        if number
    }
    arrows = [each for each in _arrows(board, stretches) if board.wrap or any(map(window.holds, each[:2]))]
    (start,) = base.men
    area = board if board.wrap else frozenset(window.squares())
    reached = landings(rays_on(piece, board), start, area, board.blocked, board.joins)
    tints: dict[Square, Tint] = dict.fromkeys(reached, "reach")
    tints.update(base.tints)
    return replace(base, window=window, labels=labels, arrows=arrows, tints=tints)
