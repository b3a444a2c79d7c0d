"""A new queen against king and pawns, played out to mate.

Only White is restricted: his pawns stand still, he must take a promoted piece at once, and he may give up the
queen only where Black has hardly a pawn left and one of his own then runs through. So a mate that is found is
real, and one that is not found may still be there.

A table here is indexed by the queen's square and the white king's, and has a bit for each square of the
black king.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.bits import (
    BEHIND,
    BIT,
    BLACK,
    DIAGONALS,
    FRONT,
    NEAR,
    SQUARE,
    STRAIGHTS,
    WHITE,
    all_if,
    around,
    flags_of,
    pawn_attacks,
    step_rows,
    words_of,
)
from chessroute.endings.pawns.loops import Int64, Int64Array, any_set, rows, run
from chessroute.kernels.kernel import kernel
from chessroute.model.limits import MAX_QUEEN_STRUCTURES

_HEADINGS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_SLIDES = np.array(
    [
        (square, square + 8 * dy + dx if 0 <= square % 8 + dx < 8 and 0 <= square // 8 + dy < 8 else -1)
        for dx, dy in _HEADINGS
        for square in sorted(range(64), reverse=8 * dy + dx > 0)
    ],
    np.int64,
)
"""For each heading, each square and the next one, from the far end backwards."""
_BETWEEN = words_of(flags_of(BEHIND).transpose(0, 2, 1))
_APART = -(SQUARE[:, None] != SQUARE).astype(np.int64)
_KEPT_TABLES = 3 * MAX_QUEEN_STRUCTURES
_PAWNS_AGAINST_NO_QUEEN = 1
"""The most that Black may have left where White gives the queen back. With more, it seldom wins."""
_TABLE_WORK, _ROUND_WORK, _ALL_ROUNDS = 3000, 250, 64**3


class QueenStructure(NamedTuple):
    """The board's squares and its height, and each side's pawns."""

    squares: Int64
    height: int
    white: Int64
    black: Int64

    def changed(self, white: Int64 = 0, black: Int64 = 0) -> "QueenStructure":
        """The same, with a pawn added or removed on each of these squares."""
        return QueenStructure(self.squares, self.height, self.white ^ white, self.black ^ black)

    @property
    def is_within_limit(self) -> bool:
        """By an estimate of the structures that can follow, in which a blocked pawn counts for half."""
        count = 2.0 ** len(_numbers(self.white))
        for pawn in _numbers(self.black):
            count *= (pawn // 8 + 3) / 2 if FRONT[BLACK, pawn] & self.white else pawn // 8 + 1
        return count <= MAX_QUEEN_STRUCTURES


class QueenTable(NamedTuple):
    """What is proved of one structure with a white queen, by the queen's square."""

    unwon: Int64Array
    """With White to move: the legal positions that are not proved to be won."""
    lost: Int64Array
    """With Black to move: those that he loses, if he takes neither the queen nor a pawn en passant."""
    kept: Int64Array
    """Where his king cannot take the queen, or loses if it does."""


class QueenTables:
    """The tables that have been solved, each after all those that can follow it.

    `wins_without_queen` gives a table of where White, to move, is sure to win with the pawns alone.
    """

    def __init__(
        self, allowance: Allowance, wins_without_queen: Callable[[QueenStructure], Int64Array]
    ) -> None:
        self._allowance, self._wins_without_queen = allowance, wins_without_queen
        self._tables: dict[QueenStructure, QueenTable] = {}
        self.most_rounds = 0
        """The most moves that any win so far takes to get to a capture or mate."""
        self._spare, self._padded = np.zeros((2, 64, 64), np.int64), np.zeros(82, np.int64)

    def mates(self, structure: QueenStructure, queen: int) -> Int64Array:
        """Where Black, to move, loses to a queen on this square. Nowhere, if that is past the limit."""
        if not structure.is_within_limit:
            return np.zeros(64, np.int64)
        lost: Int64Array = self.table(structure).lost[queen]
        return lost

    def table(self, structure: QueenStructure) -> QueenTable:
        if len(self._tables) > _KEPT_TABLES and structure not in self._tables:
            self._tables.clear()
        return self._solved(structure)

    def rounds(self, structure: QueenStructure, at_a_time: int = 1) -> Iterator[QueenTable]:
        """The table as it grows: each round allows White one more move before a capture or mate."""
        empty, losable, kept, targets, legal = self._ground(structure)
        table, made = QueenTable(legal, np.zeros((64, 64), np.int64), kept), at_a_time
        self._allowance.charge(in_python=_TABLE_WORK)
        while made == at_a_time:
            self._allowance.next_portion()
            arrays = losable, kept, targets, table.unwon, table.lost, self._spare, self._padded
            made = run(spread_wins, empty, *arrays, np.int64(at_a_time))
            self.most_rounds = max(self.most_rounds, int(made))
            self._allowance.charge(_ROUND_WORK * (int(made) + 1))
            yield table

    def _solved(self, structure: QueenStructure) -> QueenTable:
        if structure not in self._tables:
            self._tables[structure] = next(self.rounds(structure, _ALL_ROUNDS))
        return self._tables[structure]

    def _pawn_moves(self, structure: QueenStructure) -> Iterator[tuple[int, int, QueenTable]]:
        """Black's, but for promotions: the first square on the way, the target, and the next table."""
        empty = structure.squares & ~structure.white & ~structure.black
        for start in _numbers(structure.black >> 16 << 16):
            step = start - 8
            if empty & BIT[step]:
                yield step, step, self._solved(structure.changed(black=BIT[start] | BIT[step]))
                if start // 8 == structure.height - 2 and empty & BIT[step - 8]:
                    yield step, step - 8, self._solved(structure.changed(black=BIT[start] | BIT[step - 8]))
            for prey in _numbers(pawn_attacks(BIT[start], BLACK) & structure.white):
                yield prey, prey, self._solved(structure.changed(BIT[prey], BIT[start] | BIT[prey]))

    def _ground(
        self, structure: QueenStructure
    ) -> tuple[Int64, Int64Array, Int64Array, Int64Array, Int64Array]:
        """All that `spread_wins` starts from, and the legal positions with White to move."""
        squares, height, white, black = structure
        takings = {pawn: self._solved(structure.changed(black=BIT[pawn])) for pawn in _numbers(black)}
        losses = {pawn: self._solved(structure.changed(white=BIT[pawn])) for pawn in _numbers(white)}
        pawn_moves = list(self._pawn_moves(structure))

        empty = squares & ~white & ~black
        is_empty, is_sheltered = all_if(empty, SQUARE), all_if(empty & ~pawn_attacks(black, BLACK), SQUARE)
        lines = (DIAGONALS | STRAIGHTS) & ~np.bitwise_or.reduce(BEHIND[:, flags_of(~empty)], axis=1)
        seen, guarded = lines[:, None] & ~BEHIND, pawn_attacks(white, WHITE)
        standing = (empty & ~BIT)[:, None] & ~NEAR & _APART
        legal = standing & ~seen & (is_empty & ~guarded) & is_empty[:, None]
        losable = standing & is_sheltered & is_sheltered[:, None] & (seen | guarded | around(legal))

        targets = np.zeros((64, 64), np.int64)
        for pawn, after in takings.items():
            targets[pawn] |= after.lost[pawn] & after.kept[pawn]
            targets[:, pawn] |= after.lost[:, pawn] & after.kept[:, pawn]
        for pawn, after in losses.items():
            losable &= ~(NEAR[pawn] & all_if(after.unwon, pawn))
        for step, target, after in pawn_moves:
            is_clear = -1 if step == target else ~BIT[step] & _APART[step] & _APART[step, :, None]
            losable &= ~(after.unwon & is_clear)
        for door in _numbers(black >> 8 & 0xFF & squares):
            promotes = ~BIT[door] & _APART[door] & _APART[door, :, None]
            promotes &= ~(seen & ~BEHIND[:, door, None] | guarded)
            # Under `promote`, the game would end here with no winner if White could promote in reply.
            if not white >> 8 * (height - 2):
                _, lost, kept = takings[door + 8]
                by_queen = lost[door] & kept[door] & ~_BETWEEN[:, door, None]
                by_king = (lost[:, door] & kept[:, door])[:, None] & all_if(NEAR[door], SQUARE)
                promotes &= ~(by_queen & all_if(seen, door) | by_king)
            losable &= ~promotes
        kept = ~_capturable(white, SQUARE[:, None], SQUARE)
        if white and int(black).bit_count() <= _PAWNS_AGAINST_NO_QUEEN:
            kept |= all_if(self._wins_without_queen(structure), SQUARE[:, None])
        return empty, losable, kept, targets, legal


def _numbers(squares: Int64) -> list[int]:
    numbers: list[int] = np.flatnonzero(squares & BIT).tolist()
    return numbers


def _capturable(white: Int64, queens: Int64, kings: Int64) -> Int64:
    """Where the black king can take the queen."""
    return NEAR[queens] & ~all_if(pawn_attacks(white, WHITE), queens) & ~all_if(NEAR[queens], kings)


@kernel
def spread_wins(
    empty: Int64,
    losable: Int64Array,
    kept: Int64Array,
    targets: Int64Array,
    unwon: Int64Array,
    lost: Int64Array,
    spare: Int64Array,
    padded: Int64Array,
    most_rounds: Int64,
) -> Int64:
    """Works back from the mates, and from the captures that win. Returns how many rounds found new wins.

    `losable` is where no pawn move or capture saves Black, `kept` is as in `QueenTable`, and
    `targets` is what White wins by moving to.
    """
    sliding, gained = spare[0], spare[1]
    for rounds in range(most_rounds):
        for queen in range(64):
            if empty & BIT[queen]:
                for i in rows():
                    lost[queen, i] = losable[queen, i] & ~around(unwon[queen, i])
                    targets[queen, i] |= lost[queen, i] & kept[queen, i]
            step_rows(targets[queen], padded, gained[queen])
        for number in range(len(_SLIDES)):
            queen, following = _SLIDES[number, 0], _SLIDES[number, 1]
            here, wins = sliding[queen], gained[queen]
            if following < 0:
                for i in rows():
                    here[i] = 0
            else:
                through = ~BIT[following] & all_if(empty, following)
                onward, there = sliding[following], targets[following]
                # Her own king stops her too.
                onward[following] = 0
                for i in rows():
                    here[i] = there[i] | onward[i] & through
                    wins[i] |= here[i]
        fresh = 0
        for queen in range(64):
            for i in rows():
                fresh |= unwon[queen, i] & gained[queen, i]
                unwon[queen, i] &= ~gained[queen, i]
        if not any_set(fresh):
            return rounds
    return most_rounds
