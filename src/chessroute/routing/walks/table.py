"""Every move in a window of the board, as sets of squares that take one bit a square."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from operator import or_

from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board, clipped, whole
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_WALK_TABLE
from chessroute.model.messages import Option, Remedy
from chessroute.model.ray import Ray, Rays, longest_move
from chessroute.model.square import Offset, wrapped
from chessroute.model.window import Window
from chessroute.routing.search.terrain import terrain_of
from chessroute.routing.sightlines import fitting_steps


def window_of_walks(rays: Rays, board: Board, start: Offset, target: Offset, moves: int) -> Window:
    """A window that holds every walk of so many moves, as none strays past half its length."""
    longest = longest_move(rays)
    if longest is not None:
        x, y = (start[0] + target[0]) // 2, (start[1] + target[1]) // 2
        radius = moves * longest // 2 + 1
        return clipped(
            Window.around([start, target, (x - radius, y - radius), (x + radius, y + radius)]), board
        )
    if window := whole(board):
        return window
    cause = "on the infinite board this rider's walks may be without number"
    raise LimitError(cause, Remedy("set {}", Option("board")))


class MoveTable:
    """For each move, the squares from which it is legal and ends in the window.

    A set of squares is an integer. Its rows have a margin as wide as the longest move, so a move is a shift.
    On a board with joins the window is all of it, and a move across a join is a shift the other way.
    """

    def __init__(self, rays: Rays, board: Board, window: Window) -> None:
        self.window, self._joins = window, board.joins
        lengths = [fitting_steps(ray, window, self._joins) for ray in rays]
        self.size = window.area * max(sum(lengths), 1)
        if self.size > MAX_WALK_TABLE:
            raise LimitError(
                f"these walks need {window.width}x{window.height} squares times {sum(lengths):,} moves,"
                f" which is past the limit of {MAX_WALK_TABLE:,}"
            )
        margin = max((abs(ray.dx) * steps for ray, steps in zip(rays, lengths, strict=True)), default=0)
        self._row_bytes = (window.width + (window.width if self._joins else margin) + 7) // 8
        terrain = terrain_of(rays, board, window)
        rows, step = terrain.walls, terrain.wall_stride
        self._walls = self._from_rows(rows[first : first + step] for first in range(0, len(rows), step))
        self._rank = (1 << window.width) - 1
        self._open = self._from_rows([self._rank.to_bytes(step, "little")] * window.height) & ~self._walls
        self.origins: dict[Offset, int] = {}
        for ray in rays if self._joins else terrain.rays:
            for move, origins in self._moves_of(ray):
                # Two rays may make one move, which is still one step of a walk.
                self.origins[move] = self.origins.get(move, 0) | origins

    @property
    def bits(self) -> int:
        return 8 * self._row_bytes * self.window.height

    def shift(self, move: Offset) -> int:
        return 8 * self._row_bytes * move[1] + move[0]

    def bit(self, square: Offset) -> int:
        return self.shift((square[0] - self.window.x, square[1] - self.window.y))

    def grid(self, squares: int) -> BitGrid:
        """The set in a form that is quick to look a square up in, counted from the window's corner."""
        return BitGrid(squares.to_bytes(self.bits // 8, "little"), self._row_bytes)

    def before(self, squares: int) -> int:
        """The squares from which one move leads to one of these."""
        return reduce(or_, (origins & self._back(squares, move) for move, origins in self.origins.items()), 0)

    def _back(self, squares: int, move: Offset) -> int:
        shift = self.shift(move)
        return squares >> shift if shift > 0 else squares << -shift

    def _images(self, move: Offset) -> Iterable[Offset]:
        """The shifts that the move comes to: itself, or on each joined axis, one each way."""
        sides = zip(move, self._joins or (0, 0), strict=True)
        xs, ys = ({part % side, -(-part % side)} if side else {part} for part, side in sides)
        return product(xs, ys)

    def _seen(self, squares: int, move: Offset) -> int:
        """The squares from which one of these lies at that offset."""
        return reduce(or_, (self._back(squares, image) for image in self._images(move)))

    def _from_rows(self, rows: Iterable[bytes | bytearray]) -> int:
        return int.from_bytes(b"".join(row.ljust(self._row_bytes, b"\0") for row in rows), "little")

    def _moves_of(self, ray: Ray) -> Iterator[tuple[Offset, int]]:
        """`Ray.walk` from all squares at once."""
        origins = self._open
        if ray.rank is not None:
            origins &= self._rank << self.shift(wrapped(0, ray.rank, self._joins))
        longest = fitting_steps(ray, self.window, self._joins)
        # Those still looking for a hurdle, and those that may land, by the last step that they may take.
        running, riding = (origins, {}) if ray.run_up else (0, {longest: origins})
        for steps in range(1, longest + 1):
            x, y = steps * ray.dx, steps * ray.dy
            gates = ((x - ray.dx + across, y - ray.dy + up) for across, up in ray.gates)
            shut = reduce(or_, (self._seen(self._walls, gate) for gate in gates), 0)
            free = self._seen(self._open, (x, y)) & ~shut
            riding = {last: squares & free for last, squares in riding.items() if last >= steps}
            for image in self._images((x, y)):
                if landing := reduce(or_, riding.values(), 0) & self._back(self._open, image):
                    yield image, landing
            if steps <= ray.run_up:
                last = min(steps + ray.reach, longest)
                riding[last] = riding.get(last, 0) | running & self._seen(self._walls, (x, y)) & ~shut
                running &= free
