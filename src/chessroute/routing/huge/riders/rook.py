"""The rook among obstacles that lie far apart. To it, a run of empty files is as good as one."""

from bisect import bisect_left
from collections.abc import Iterable

from chessroute.model.board import Board
from chessroute.model.legs import Squares, legs_through
from chessroute.model.ray import UNLIMITED, Ray, jumps
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.routing.huge.moves import usable
from chessroute.routing.huge.query import Answer, HugeQuery
from chessroute.routing.no_route import unreachable
from chessroute.routing.search.distances import search
from chessroute.routing.sightlines import fitting_steps

_ROOK = tuple(Ray(*step, UNLIMITED) for step in jumps(1, 0))


def squeezed_route(query: HugeQuery) -> Answer | None:
    """A rook's route, searched with the empty runs squeezed; None for another piece, or past the limit."""
    board, marked = query.board, [query.start, query.target, *query.board.blocked]
    reaches = [
        {(ray.dx, ray.dy, ray.is_plain, fitting_steps(ray, board)) for ray in rays}
        for rays in (query.rays, usable(_ROOK, board))
    ]
    if reaches[0] != reaches[1]:
        return None
    files, ranks = _kept((x for x, _ in marked), board.width), _kept((y for _, y in marked), board.height)
    window = Window(0, 0, len(files), len(ranks))
    if window.area > query.max_squares:
        return None
    start, target, *blocked = (Square(bisect_left(files, x), bisect_left(ranks, y)) for x, y in marked)
    squeezed = Board(len(files), len(ranks), blocked=blocked)
    distances = search(_ROOK, squeezed, window, [start], target=target, max_squares=query.max_squares)
    if distances.get(target) is None:
        return unreachable(f"the blocked squares cut {query.target} off from {query.start}")
    return legs_through((files[x], ranks[y]) for x, y in Squares(start, distances.legs_to(target)))


def _kept(marked: Iterable[int], side: int | None) -> list[int]:
    """The files or ranks that are marked, and their neighbours."""
    near = {at + step for at in marked for step in (-1, 0, 1)}
    return sorted(at for at in near if side is None or 0 <= at < side)
