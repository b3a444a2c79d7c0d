"""A board as the kernels that go a square at a time read it."""

from typing import Any, NamedTuple

from chessroute.kernels.kernel import kernel, unsigned
from chessroute.model.board import WallBits
from chessroute.model.costs import Costs
from chessroute.model.square import Offset


class Ground(NamedTuple):
    walls: bytes
    costs: bytes
    stride: int
    """The bytes in a row of walls."""
    width: int
    height: int
    cost_bytes: int
    """Of each square's cost, or 0 if there are no costs."""
    joins_x: int
    joins_y: int


def ground_of(walls: WallBits, costs: Costs | None, joins: Offset | None) -> Ground:
    packed, size = (costs.packed, costs.cells.itemsize) if costs else (b"", 0)
    return Ground(walls.bits, packed, walls.stride, walls.width, walls.height, size, *(joins or (0, 0)))


@kernel
def is_wall(ground: Ground, x: int, y: int) -> Any:
    return ground.walls[unsigned(y * ground.stride + (x >> 3))] >> (x & 7) & 1


@kernel
def cost_at(ground: Ground, square: int) -> int:
    """`square` is counted row by row."""
    if ground.cost_bytes < 8:
        return ground.costs[unsigned(square)] if ground.cost_bytes else 1
    cost = 0
    for byte in range(8):
        cost |= ground.costs[unsigned(8 * square + byte)] << 8 * byte
    return cost


@kernel
def come_round(ground: Ground, x: int, y: int) -> Offset:
    return x % ground.joins_x if ground.joins_x else x, y % ground.joins_y if ground.joins_y else y


@kernel
def is_shut(gates: Any, first_gate: int, end_gate: int, ground: Ground, x: int, y: int) -> bool:
    """Whether a wall stands in these gates of a step from there. Only a join puts one off the board."""
    for gate in range(first_gate, end_gate):
        gate_x, gate_y = x + gates[gate][0], y + gates[gate][1]
        if not (0 <= gate_x < ground.width and 0 <= gate_y < ground.height):
            gate_x, gate_y = come_round(ground, gate_x, gate_y)
        if is_wall(ground, gate_x, gate_y):
            return True
    return False
