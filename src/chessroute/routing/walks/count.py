"""How many walks have an exact length."""

from itertools import product
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_EXACT_WALK_STEPS, MAX_POWERED_SQUARES, MAX_WALK_STEPS
from chessroute.model.messages import Option, Remedy
from chessroute.model.route import Route
from chessroute.progress import report
from chessroute.routing.counting.routes import count_like
from chessroute.routing.walks.find import is_shortest, table_for
from chessroute.routing.walks.table import MoveTable

# A row of products of two such parts adds up exactly in a float's 53 bits.
_PART_BITS = (53 - MAX_POWERED_SQUARES.bit_length()) // 2


def count_walks(walk: Route, mod: int | None, max_squares: int) -> int:
    """The number of walks as long as this one, modulo `mod` if it is given."""
    if is_shortest(walk, max_squares):
        return count_like(walk, mod, max_squares)
    table = table_for(walk.piece, walk.board, walk.start, walk.target, walk.moves, max_squares)
    area, steps = table.window.area, table.size * walk.moves
    if mod and area <= MAX_POWERED_SQUARES and area < walk.moves:
        return _by_powers(table, walk, mod)
    if steps <= MAX_WALK_STEPS and (mod or steps * walk.moves <= MAX_EXACT_WALK_STEPS):
        return _move_by_move(table, walk, mod)
    most = MAX_WALK_STEPS // table.size
    mod_would_do = area <= MAX_POWERED_SQUARES or walk.moves <= most
    remedies = [Remedy("{} goes further", Option("mod"))] if mod_would_do else []
    if not mod:
        most = min(most, isqrt(MAX_EXACT_WALK_STEPS // table.size))
    raise LimitError(
        f"a count of walks of {walk.moves:,} moves is past the limit,"
        f" which for this piece on {table.window.width}x{table.window.height} squares is {most:,} moves",
        *remedies,
    )


def _masks(table: MoveTable) -> dict[int, NDArray[np.bool_]]:
    """For each move's shift, whether it is legal from each of the table's bits."""
    return {
        table.shift(move): np.unpackbits(
            np.frombuffer(table.grid(origins).bits, np.uint8), bitorder="little"
        ).view(np.bool_)
        for move, origins in table.origins.items()
    }


def _move_by_move(table: MoveTable, walk: Route, mod: int | None) -> int:
    """The walks to a square are the sum of those, one move shorter, to the squares that lead to it."""
    masks, start, target = _masks(table), table.bit(walk.start), table.bit(walk.target)
    largest = mod * len(masks) if mod else len(masks) ** min(walk.moves, 63)
    ways = np.zeros(table.bits, np.int64 if largest < 2**63 else object)
    ways[start], stride = 1, max(map(abs, masks), default=0)
    for done in range(walk.moves):
        report("counting", done, walk.moves)
        # Only these bits are near enough to both the start and the target.
        out, back = done * stride, (walk.moves - done) * stride
        low, high = max(start - out, target - back, 0), min(start + out, target + back, table.bits - 1) + 1
        following = np.zeros_like(ways)
        for shift, legal in masks.items():
            first, end = max(low, -shift), min(high, table.bits - shift)
            if first < end:
                sums = following[first + shift : end + shift]
                np.add(sums, ways[first:end], out=sums, where=legal[first:end])
        ways = following % mod if mod else following
    return int(ways[target]) % mod if mod else int(ways[target])


def _by_powers(table: MoveTable, walk: Route, mod: int) -> int:
    """An entry of a power of the matrix of moves, by repeated squaring."""
    row_of = {table.bit(square): row for row, square in enumerate(table.window.squares())}
    power, ways = np.zeros((len(row_of), len(row_of)), object), np.zeros((1, len(row_of)), object)
    for shift, legal in _masks(table).items():
        for bit in np.flatnonzero(legal).tolist():
            power[row_of[bit], row_of[bit + shift]] = 1
    ways[0, row_of[table.bit(walk.start)]] = 1
    for digit in range(walk.moves.bit_length()):
        report("counting", digit, walk.moves.bit_length())
        if digit:
            power = _product(power, power, mod)
        if walk.moves >> digit & 1:
            ways = _product(ways, power, mod)
    return int(ways[0, row_of[table.bit(walk.target)]])


def _product(left: Any, right: Any, mod: int) -> Any:
    """The product of two matrices of Python integers, cut into parts that floats multiply exactly."""
    places = range(0, mod.bit_length(), _PART_BITS)
    lefts, rights = (
        [(matrix >> place & 2**_PART_BITS - 1).astype(float) for place in places] for matrix in (left, right)
    )
    sums = np.zeros((2 * len(places) - 1, len(left), len(right)), np.int64)
    for (i, a), (j, b) in product(enumerate(lefts), enumerate(rights)):
        sums[i + j] += (a @ b).astype(np.int64)
    return sum(part.astype(object) << index * _PART_BITS for index, part in enumerate(sums)) % mod
