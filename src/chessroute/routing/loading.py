"""When the kernels of routes are loaded.

A game may not pause once it runs, so its first route loads them all, and later near routes load nothing.
A program that has called `allow_a_pause` loads them when the work done has paid for it.
"""

import gc
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from itertools import count

from chessroute.kernels.choice import kernels_pay, loading_ahead
from chessroute.model.board import Board, wall_bits
from chessroute.model.piece import Piece
from chessroute.model.window import Window

UNNOTICED_SECONDS = 0.008
"""Half a frame of a game."""
ALWAYS_PLAIN = 16 * 16
"""On a board of so few squares, which of several routes is given does not depend on what is loaded."""

_WALLS_OF_A_GAME = 50
"""Fewer are taken to be typed in for a question or two, which are answered sooner than Numba loads."""
_SIDE = 128
"""Of a board on which each search is worth a kernel."""

_may_pause = False


def allow_a_pause() -> None:
    global _may_pause
    _may_pause = True


def route_kernel_pays(seconds_in_plain_python: float) -> bool:
    return kernels_pay(seconds_in_plain_python, 0 if _may_pause else UNNOTICED_SECONDS)


def load_for_a_game(board: Board) -> None:
    """A game's board is made from an array, or has costs or many walls by its first route."""
    if _may_pause or (board.width or 0) * (board.height or 0) <= ALWAYS_PLAIN:
        return
    # A game makes a new board whenever a wall changes, so it is known by its size.
    is_first = next(_routes_asked(board.width, board.height)) == 0
    if board._is_from_array or (
        is_first and (board.costs or len(board.blocked) >= _WALLS_OF_A_GAME) and wall_bits(board)
    ):
        load_kernels()


@lru_cache(maxsize=256)
def _routes_asked(width: int, height: int) -> Iterator[int]:
    return count()


@cache
def load_kernels() -> None:
    """Ask each search for a route, since a near route that goes a long way round may come to any of them."""
    from chessroute.routing.search.distances import search

    with loading_ahead:
        if not kernels_pay(float("inf")):
            return
        import_module("chessroute.routing.search.between")
        board, window = Board(_SIDE, _SIDE, blocked=["b2"]), Window(0, 0, _SIDE, _SIDE)
        for name in ("king", "king+grasshopper"):
            search(Piece.parse(name).rays, board, window, [window.corner]).legs_to(window.far_corner)
    # Numba makes so many objects that a full collection is due, and that takes several frames.
    gc.collect()
