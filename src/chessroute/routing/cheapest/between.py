"""The cheapest route between two squares. Ends that are near each other are tried on a few ranks first."""

from collections.abc import Iterator, Set
from dataclasses import replace

from chessroute.kernels.choice import kernels_pay
from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board, changed
from chessroute.model.legs import Legs
from chessroute.model.limits import MAX_COST
from chessroute.model.piece import Piece
from chessroute.model.ray import Rays, longest_move
from chessroute.model.route import Route
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.routing.cheapest.search import search_cheapest
from chessroute.routing.search.between import ALWAYS_PLAIN

# Getting a board ready takes longer than a short search of it, but not if it has fewer squares than this.
_FEW_SQUARES = 50_000
_RANKS_IN_A_BAND = 64
_SECONDS_A_NEAR_ROUTE = 0.0005


def cheapest_nearby(piece: Piece, board: Board, start: Square, target: Square) -> Route | None:
    """The route, if the kernel for near ends pays and finds it. The board keeps the finder for later ones."""
    if 2 * max(abs(target.x - start.x), abs(target.y - start.y)) > _RANKS_IN_A_BAND:
        return None
    if (board.width or 0) * (board.height or 0) <= ALWAYS_PLAIN or not kernels_pay(_SECONDS_A_NEAR_ROUTE):
        return None
    from chessroute.routing.cheapest.near import near_finder

    finders = vars(board).setdefault("_finders", {})
    if piece.name not in finders:
        finders[piece.name] = near_finder(piece, board)
    found: Route | None = finders[piece.name] and finders[piece.name].find(start, target, board)
    return found


def cheapest_between(
    rays: Rays, board: Board, window: Window, start: Square, target: Square, *, traced: bool
) -> tuple[int, Legs] | None:
    """The least cost, and if `traced` the legs; None if there is no route. The window is the whole board."""
    for part, area, bottom, most in (
        *_band_round(rays, board, window, start, target),
        (board, window, 0, MAX_COST),
    ):
        first, last = ((x, y - bottom) for x, y in (start, target))
        found = search_cheapest(rays, part, area, [first], target=last, route_only=True)
        cost = found.get(last)
        if cost is not None and cost <= most:
            return cost, found.legs_to(last) if traced else ()
    return None


def _band_round(
    rays: Rays, board: Board, window: Window, start: Square, target: Square
) -> Iterator[tuple[Board, Window, int, int]]:
    """Any ranks worth a try: their board, its window, its first rank, and the least cost of leaving it."""
    (files, ranks), height = (abs(target.x - start.x), abs(target.y - start.y)), _RANKS_IN_A_BAND
    if window.area < _FEW_SQUARES or 4 * max(files, ranks) > height or 2 * height > window.height:
        return
    longest = longest_move(rays)
    if not longest or board.wrap in ("y", "both") or any(ray.rank is not None for ray in rays):
        return
    bottom = min(max((start.y + target.y - height) // 2, 0), window.height - height)
    # A route that leaves the band climbs or falls at least `height` - 1 ranks, there and back.
    least_step = min(ray.weight for ray in rays) * (board.costs.lowest if board.costs else 1)
    most = -(-(height - 1) // longest) * least_step
    yield _ranks_of(board, window, bottom, height), window._replace(height=height), bottom, most


def _ranks_of(board: Board, window: Window, bottom: int, height: int) -> Board:
    def cut(rows: bytes) -> bytes:
        length = len(rows) // window.height
        return rows[bottom * length : (bottom + height) * length]

    blocked: Set[Square] = board.blocked
    if isinstance(blocked, BitGrid):
        blocked = BitGrid(cut(blocked.bits), blocked.stride)
    else:
        blocked = {Square(x, y - bottom) for x, y in blocked if 0 <= y - bottom < height}
    costs = board.costs and replace(board.costs, packed=cut(board.costs.packed))
    return changed(board, height=height, blocked=blocked, costs=costs)
