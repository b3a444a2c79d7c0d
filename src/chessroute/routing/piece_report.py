"""A piece's statistics over a whole board, from one search for each square."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from chessroute.kernels.choice import kernels_pay
from chessroute.model.board import Board, whole
from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_SURVEYED_SQUARES
from chessroute.model.piece import Piece, has_costs, rays_on
from chessroute.model.ray import Ray, Rays, landings
from chessroute.model.result import Result
from chessroute.model.square import Offset, Square
from chessroute.progress import report
from chessroute.routing.search.distances import plain_seconds, search
from chessroute.routing.search.terrain import wall_mask

if TYPE_CHECKING:
    from numpy.typing import NDArray

_PARTS_NAMED = 4


@dataclass(frozen=True)
class Part(Result):
    """Squares that all reach each other: how many, and the first of them."""

    size: int
    square: Square


@dataclass(frozen=True)
class PieceReport(Result):
    """How a piece gets about one board. Distances, or costs, are over the pairs of squares with a route."""

    piece: Piece
    board: Board
    betza: str
    mean_mobility: float
    mean_distance: float | None
    connected: bool
    parts: tuple[Part, ...]
    diameter: int
    """The largest finite distance."""
    farthest_pair: tuple[Square, Square]

    def rows(self) -> dict[str, str]:
        """The figures in words, by heading."""
        parts = ", ".join(f"{part.size} from {part.square}" for part in self.parts[:_PARTS_NAMED])
        more = ", ..." if len(self.parts) > _PARTS_NAMED else ""
        start, target = self.farthest_pair
        return {
            "piece": str(self.piece),
            "Betza": self.betza,
            "mean mobility": f"{self.mean_mobility:.2f}",
            "mean distance": "-" if self.mean_distance is None else f"{self.mean_distance:.2f}",
            "largest distance": f"{self.diameter} ({start} to {target})",
            "connected": "yes" if self.connected else f"no: {len(self.parts)} parts",
            "squares a part": parts + more,
        }

    def __str__(self) -> str:
        return "\n".join(f"{heading:<18}{text}" for heading, text in self.rows().items())


class _Symmetry(NamedTuple):
    """Mirror x, mirror y, then swap the axes, each or not."""

    x_sign: int
    y_sign: int
    swap: bool

    def of_offset(self, offset: Offset) -> Offset:
        x, y = offset[0] * self.x_sign, offset[1] * self.y_sign
        return (y, x) if self.swap else (x, y)

    def of_array(self, array: "NDArray[Any]") -> "NDArray[Any]":
        mirrored = array[:: self.y_sign, :: self.x_sign]
        return mirrored.T if self.swap else mirrored

    def of_square(self, square: Offset, width: int, height: int) -> Square:
        x = square[0] if self.x_sign > 0 else width - 1 - square[0]
        y = square[1] if self.y_sign > 0 else height - 1 - square[1]
        return Square(y, x) if self.swap else Square(x, y)


def report_on(piece: Piece, board: Board) -> PieceReport:
    import numpy as np

    window = whole(board)
    if window is None or window.area > MAX_SURVEYED_SQUARES:
        raise LimitError(
            f"the {board} board is past the limit of {MAX_SURVEYED_SQUARES:,} squares for a survey"
        )
    rays, walls = rays_on(piece, board), wall_mask(board, window)
    starts = [square for square in window.squares() if not walls[square.y, square.x]]
    if not starts:
        raise InputError("every square of the board is blocked")
    ground = np.where(walls, 0, np.reshape(board.costs.cells, walls.shape)) if board.costs else walls
    symmetries = [each for each in _symmetries(rays, ground) if not each.swap or board.wrap in (None, "both")]
    kernels_pay(plain_seconds(rays, window.area) * len(starts) / len(symmetries))

    moves = pairs = total = 0
    diameter, farthest_pair = 0, (starts[0], starts[0])
    # Two squares reach each other exactly when they reach the same squares.
    reach_of: dict[Square, bytes] = {}
    for start in starts:
        if start in reach_of:
            continue
        report("surveying", len(reach_of), len(starts))
        distances = search(rays, board, window, [start]).array
        if has_costs(piece, board):
            mobility = len(set(landings(rays, start, board, board.blocked, board.joins)))
        else:
            mobility = int(np.count_nonzero(distances == 1))
        images = {each.of_square(start, window.width, window.height): each for each in symmetries}
        reached = distances >= 0
        for image, symmetry in images.items():
            reach_of[image] = blake2b(np.packbits(symmetry.of_array(reached)).data).digest()
        squares = int(np.count_nonzero(reached))
        moves += len(images) * mobility
        pairs += len(images) * (squares - 1)
        wide = np.int64 if distances.dtype == np.int32 else object
        total += len(images) * (int(distances.sum(dtype=wide)) + distances.size - squares)
        y, x = divmod(int(distances.argmax()), window.width)
        if distances[y, x] > diameter:
            diameter, farthest_pair = int(distances[y, x]), (start, Square(x, y))

    parts, mean = _parts(starts, reach_of), total / pairs if pairs else None
    return PieceReport(
        piece, board, piece.betza, moves / len(starts), mean, len(parts) == 1, parts, diameter, farthest_pair
    )


def _symmetries(rays: Rays, ground: "NDArray[Any]") -> Iterator[_Symmetry]:
    """Those that map the board and the moves onto themselves, so that one search serves several squares."""

    def image(ray: Ray, symmetry: _Symmetry) -> object:
        upright = ray.rank is None or (symmetry.y_sign > 0 and not symmetry.swap)
        gates = frozenset(map(symmetry.of_offset, ray.gates))
        return (
            symmetry.of_offset((ray.dx, ray.dy)),
            ray.reach,
            ray.run_up,
            gates,
            ray.rank,
            ray.weight,
            upright,
        )

    own = {image(ray, _Symmetry(1, 1, False)) for ray in rays}
    for signs_and_swap in product((1, -1), (1, -1), (False, True)):
        symmetry = _Symmetry(*signs_and_swap)
        turned = symmetry.of_array(ground)
        same_ground = turned.shape == ground.shape and (turned == ground).all()
        if same_ground and own == {image(ray, symmetry) for ray in rays}:
            yield symmetry


def _parts(squares: list[Square], reach_of: dict[Square, bytes]) -> tuple[Part, ...]:
    """The squares grouped by what they reach, largest group first."""
    groups: dict[bytes, list[Square]] = {}
    for square in squares:
        groups.setdefault(reach_of[square], []).append(square)
    return tuple(Part(len(group), group[0]) for group in sorted(groups.values(), key=len, reverse=True))
