"""Loading every kernel of routes at once, for a program that may not pause later.

A game makes its board from an array, so the first route on such a board loads them. On any other board,
they are loaded when the work done has paid for it; near routes count only after `between.allow_a_pause`.
"""

import gc
from functools import cache

from chessroute.kernels.choice import kernels_pay, loading_ahead
from chessroute.model.board import Board, changed
from chessroute.model.costs import Costs
from chessroute.model.piece import Piece
from chessroute.model.window import Window
from chessroute.routing.cheapest.between import cheapest_between
from chessroute.routing.search.between import ALWAYS_PLAIN
from chessroute.routing.search.distances import search

_SIDE = 128
"""Of a board on which each search is worth a kernel."""


def load_for_a_game(board: Board) -> None:
    if (board.width or 0) * (board.height or 0) > ALWAYS_PLAIN:
        load_kernels()


@cache
def load_kernels() -> None:
    """Ask each search for a route, since a near route that goes a long way round may come to any of them."""
    with loading_ahead:
        if not kernels_pay(float("inf")):
            return
        from chessroute.routing.cheapest.near import loaded_kernel

        loaded_kernel()
        board, window = Board(_SIDE, _SIDE, blocked=["b2"]), Window(0, 0, _SIDE, _SIDE)
        start, target = window.corner, window.far_corner
        for name in ("king", "king+grasshopper"):
            rays = Piece.parse(name).rays
            search(rays, board, window, [start]).legs_to(target)
        for cost in (1, 1000):
            costly = changed(board, costs=Costs.of_list([cost] * window.area))
            cheapest_between(rays, costly, window, start, target, traced=False)
    # Numba makes so many objects that a full collection is due, and that takes several frames.
    gc.collect()
