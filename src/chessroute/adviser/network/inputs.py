"""What the network reads: some positions, our men in them, and the squares on which those might stand."""

from typing import TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

from chessroute.adviser.network.boards import Boards, Indices
from chessroute.adviser.network.features import Features
from chessroute.adviser.network.squares import BITS, Masks, members, quiet_moves, unpacked

Table: TypeAlias = NDArray[np.int8]
"""A row for each feature, and a column for each thing that is described."""

MAX_MOVES = 5
"""The length of the longest plan."""


class Army:
    """Our men in all of the positions, from the pawns up to the kings."""

    def __init__(self, boards: Boards) -> None:
        self.boards = boards
        sets, self.homes = members(
            np.concatenate([boards.ours & boards.men(kind) for kind in chess.PIECE_TYPES])
        )
        self.kinds, self.positions = sets // len(boards) + chess.PAWN, sets % len(boards)
        self.at = np.zeros((len(boards), 64), np.intp)
        """By position and square: the man's index."""
        self.at[self.positions, self.homes] = np.arange(len(self.homes))
        self.empty = ~boards.occupied[self.positions]


class Inputs:
    """A *place* is one man on one other square. An *onward pair* is two places of the same man: the
    square of a first move, and one on which a manoeuvre that begins so might end.

    For each man of the army, `steps` are the squares of its moves, and `firsts` those of them to follow up.
    """

    def __init__(self, army: Army, steps: Masks, firsts: Masks) -> None:
        self.army, boards = army, army.boards
        at_home = Features(boards[army.positions], army.kinds, army.homes)
        first_men, first_squares = members(firsts)
        ends, routes = _onward(army, at_home.unsafe, first_men, first_squares)
        wanted = steps.copy()
        np.bitwise_or.at(wanted, first_men, ends)
        self.men, self.squares = members(wanted)
        """Of each place."""
        self.place_of = np.zeros((len(wanted), 64), np.intp)
        """By man and square: the place's index."""
        self.place_of[self.men, self.squares] = np.arange(len(self.men))
        self.steps, self.firsts = self.place_of[members(steps)], self.place_of[first_men, first_squares]
        self.pair_firsts, end_squares = members(ends)
        """Of each onward pair: an index into `firsts`."""
        self.pair_ends = self.place_of[first_men[self.pair_firsts], end_squares]
        on_route = np.stack([*routes.values()])[:, self.pair_firsts] & BITS[end_squares] != 0
        self.route_table: Table = on_route.view(np.int8)
        self._describe(at_home)
        self.names += [*routes]

    def _describe(self, at_home: Features) -> None:
        army, men, boards = self.army, self.men, self.army.boards
        moved = boards[army.positions[men]].moved(army.homes[men], self.squares)
        placed = Features(moved, army.kinds[men], self.squares)
        of_man, of_position = at_home.of_man(), at_home.of_position()
        self.names = [*of_man, *of_position]
        """Of the rows of `man_table` and of `place_table`, and then those of `route_table`."""
        self.man_table: Table = np.stack([*of_man.values(), *of_position.values()]).view(np.int8)
        self.place_table: Table = np.stack([*placed.of_man().values(), *placed.of_position().values()]).view(
            np.int8
        )
        # Of the position as a whole, what matters to a place is what the move changes.
        self.place_table[len(of_man) :] -= self.man_table[len(of_man) :].take(men, axis=1)
        sets = [boards.men(kind) & side for side in (boards.ours, ~boards.ours) for kind in chess.PIECE_TYPES]
        self.board_rows = unpacked(np.stack([*sets, boards.rights], axis=1)).reshape(len(boards), -1)
        """For each position: whether each kind of man is on each square, and the rights to castle."""


def _onward(army: Army, unsafe: Masks, men: Indices, firsts: Indices) -> tuple[Masks, dict[str, Masks]]:
    """For each first move: where a manoeuvre might end, and named sets of those squares by their distance."""
    kinds, home, first = army.kinds[men], BITS[army.homes[men]], BITS[firsts]
    empty = army.empty[men] | home
    safe = empty & ~unsafe[men]
    reached, stops = np.stack([first, first, home]), np.stack([empty, safe, safe])
    near = home | quiet_moves(kinds, home, empty)
    routes: dict[str, Masks] = {}
    for moves in range(1, MAX_MOVES):
        reached = reached | quiet_moves(kinds, reached, empty) & stops
        ways = ("from the first stop", "safely from the first stop", "safely from home")
        routes |= {f"within {moves} {way}": squares for way, squares in zip(ways, reached, strict=True)}
    return reached[0] & ~near, routes
