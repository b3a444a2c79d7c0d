"""Solving one slice by working back from the end.

Each round takes White's moves back from the positions that Black has just lost, which gives White's new
wins. It then takes Black's moves back from those, and keeps the positions in which no move escapes.
A capture or a pawn move leads to a table that is solved already, and joins in when its distance comes up.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.goals import is_won_by_mate
from chessroute.endings.tables import kernels
from chessroute.endings.tables.exits import ExitScorer
from chessroute.endings.tables.placements import Placements
from chessroute.endings.tables.slices import Slice
from chessroute.endings.tables.sweeps import Mask, Wave, Words, pack_rows
from chessroute.endings.tables.table import Census, Codes, SolvedSlice
from chessroute.endings.tables.units import Symmetry
from chessroute.kernels.choice import runnable
from chessroute.model.errors import LimitError
from chessroute.model.square import Square

Ticker: TypeAlias = Callable[[float], None]
"""Is told often what share of the work is done."""

_BATCH = 2**22
"""Positions that are set up at a time, which bounds the memory that NumPy's intermediate arrays take."""
_WAVE_PART = 2**19
"""Words that a kernel gets at a time, so that progress shows and Ctrl-C is heard."""
_SETUP_SHARE = 0.25
_ROOM = 3
"""Codes at the top of a type's range that the scores of exits need."""


def solve_slice(
    part: Slice, solved: Callable[[Slice], SolvedSlice], code_bytes: int, fast: bool, tick: Ticker
) -> SolvedSlice:
    """`solved` gives the slices that this one leads to, whose codes take at most `code_bytes`."""
    return _Retrograde(part, np.dtype(f"u{code_bytes}"), fast, tick).run(solved)


class _Half:
    """The positions with one side to move."""

    def __init__(self, placements: Placements, unsettled: Words, codes: Codes) -> None:
        self.placements, self.pieces = placements, placements.pieces(placements.white_moves)
        self.unsettled = unsettled
        """White: legal and not yet won. Black: legal, not yet lost, and with no exit that lasts longer."""
        self.codes = codes
        """Until a position is settled, this holds the code at which its best exit comes up."""
        self.due = np.zeros(len(unsettled) - 1, np.uint16)
        self.next_due = 0


class _Retrograde:
    def __init__(self, part: Slice, dtype: np.dtype[Any], fast: bool, tick: Ticker) -> None:
        self._slice, self._fast, self._tick = part, fast, tick
        everything = Placements.of(part, fast=fast)
        self._sweep = sweep = everything.sweep()
        shape = (sweep.length // sweep.chunks, sweep.row_size)
        self._white, self._black = (
            _Half(replace(everything, white_moves=side), sweep.empty(), np.zeros(shape, dtype))
            for side in (True, False)
        )
        self._found = sweep.empty()
        self._indices, self._words = np.empty(sweep.length + 1, np.int64), sweep.empty()
        self._folder = None if isinstance(part.anchoring.squares, range) else _Folder(part, self._found, fast)
        self._share = 0.0

    def run(self, solved: Callable[[Slice], SolvedSlice]) -> SolvedSlice:
        white, black = self._white, self._black
        self._set_up(ExitScorer(self._slice.goal, solved, white.codes.dtype))
        legal, longest, hardest = self._count(white.unsettled), 0, 0
        code, wave = 1, self._gather(black)
        if is_won_by_mate(self._slice.goal):
            self._strike_escapes(wave)
        wave = self._record(black, wave, code)
        while len(wave[0]) or min(white.next_due, black.next_due) < kernels.NEVER_DUE:
            code += 1
            self._make_room(code)
            wave = self._record(white, self._earlier(white, wave, code), code)
            if len(wave[0]):
                longest, hardest = code - 1, self._first_position(wave)
            wave = self._earlier(black, wave, code)
            self._strike_escapes(wave)
            wave = self._record(black, wave, code)
            # The number of rounds is not known beforehand, but it grows with the board's side.
            self._share += (1 - self._share) / (2 * max(self._slice.grid[:2]))
        census = Census(legal, legal - self._count(white.unsettled), longest, hardest)
        return SolvedSlice.of(self._slice, census, black.codes, white.codes)

    def _set_up(self, scorer: ExitScorer) -> None:
        first_row = 0
        for batch in self._batches():
            last_row = first_row + prod(batch.shape) // self._sweep.row_size
            self._set_up_rows(batch, slice(first_row, last_row), scorer)
            first_row, self._share = last_row, _SETUP_SHARE * last_row / len(self._white.codes)
            self._tick(self._share)

    def _set_up_rows(self, white: Placements, rows: slice, scorer: ExitScorer) -> None:
        """Mark the legal positions and their exits. Those that Black may have lost already go in `_found`."""
        goal, shape, black = self._slice.goal, white.shape, replace(white, white_moves=False)

        def put(mask: Mask, bits: Words) -> None:
            words = bits[rows.start * self._sweep.chunks : rows.stop * self._sweep.chunks]
            pack_rows(np.broadcast_to(mask, shape).reshape(-1, self._sweep.row_size), words)

        legal, scores = white.is_legal(), scorer.best(white, white.exits())
        put(legal, self._white.unsettled)
        if scores.any():
            self._white.codes[rows].reshape(shape)[...] = (1 - scores) * (legal & (scores > 0))

        legal, scores = black.is_legal(), scorer.best(black, black.exits())
        is_open = legal & (scores == 0)
        if isinstance(goal, Square):
            has_arrived = legal & black.has_arrived(goal)
            put(has_arrived, self._found)
            is_open = is_open | has_arrived
        elif is_won_by_mate(goal):
            put(is_open & black.is_checked(), self._found)
        put(is_open, self._black.unsettled)
        if scores.any():
            self._black.codes[rows].reshape(shape)[...] = (scores + 1) * (legal ^ is_open)

    def _batches(self) -> Iterator[Placements]:
        whole = self._white.placements
        if self._slice.size <= _BATCH:
            yield whole
            return
        anchors = whole.squares[0]
        count = max(1, _BATCH * len(anchors) // self._slice.size)
        for first in range(0, len(anchors), count):
            yield whole.with_squares(0, tuple(anchors[first : first + count]))

    def _earlier(self, half: _Half, wave: Wave, code: int) -> Wave:
        """The half's unsettled positions that have a move into the wave, or an exit that now comes up."""
        for man in half.pieces:
            folder = self._folder if man == 0 else None
            for part in self._parts(wave):
                self._sweep.add_earlier(man, part, folder.spill if folder else self._found)
            if folder:
                folder.fold()
        if half.next_due <= code:
            # An exit opens a position of Black's to being lost. One of White's is open unless it is won.
            opened = self._found if half is self._white else half.unsettled
            half.next_due = self._kernel(kernels.release)(half.codes, code, half.due, self._found, opened)
        return self._gather(half)

    def _strike_escapes(self, wave: Wave) -> None:
        for part in self._parts(wave):
            for man in reversed(self._black.pieces):
                self._sweep.strike_escapes(man, part, self._white.unsettled)

    def _gather(self, half: _Half) -> Wave:
        count = self._kernel(kernels.gather)(self._found, half.unsettled, self._indices, self._words)
        return self._indices[:count], self._words[:count]

    def _record(self, half: _Half, wave: Wave, code: int) -> Wave:
        count = self._kernel(kernels.record)(*wave, half.unsettled, half.codes, code)
        return self._indices[:count], self._words[:count]

    def _parts(self, wave: Wave) -> Iterator[Wave]:
        size = _WAVE_PART if self._fast else _WAVE_PART // 256
        for first in range(0, len(wave[0]), size):
            self._tick(self._share)
            yield wave[0][first : first + size], wave[1][first : first + size]

    def _make_room(self, code: int) -> None:
        if code + _ROOM > kernels.NEVER_DUE:
            raise LimitError(
                f"a win takes more than {code - 2:,} moves, which is the most that a table holds"
            )
        if code + _ROOM >= 2**8:
            for half in (self._white, self._black):
                half.codes = half.codes.astype(np.uint16, copy=False)

    def _count(self, bits: Words) -> int:
        """How many positions the bits stand for, with those that symmetry leaves out of the table."""
        if self._folder is None:
            return int(np.bitwise_count(bits).sum())
        counts = (
            np.bitwise_count(bits[:-1]).reshape(len(self._folder.weights), -1).sum(axis=1, dtype=np.int64)
        )
        return int(counts @ self._folder.weights)

    def _first_position(self, wave: Wave) -> int:
        row, chunk = divmod(int(wave[0][0]), self._sweep.chunks)
        return row * self._sweep.row_size + 64 * chunk + int(wave[1][0]).bit_length() - 1

    def _kernel(self, function: Callable[..., int]) -> Callable[..., int]:
        return runnable(function, fast=self._fast)


class _Folder:
    """Brings the anchor back into its part of the board, after a move has taken it out."""

    def __init__(self, part: Slice, found: Words, fast: bool) -> None:
        anchoring, grid = part.anchoring, part.grid
        stride, self._axes = (len(found) - 1) // len(anchoring.squares), len(part.pieces) - 2
        self._fold = runnable(kernels.fold, fast=fast)
        self.spill = np.zeros(grid.size * stride + 1, np.uint64)
        """Room for the anchor on every square. Pages that it never gets to take no memory."""
        rows = [anchoring.rows[folds[0][square]] for square, folds in enumerate(anchoring.folds)]
        self.weights = np.bincount(rows)
        group = {id(each): each for folds in anchoring.folds for each in folds}
        tables = {key: _image_tables(symmetry) for key, symmetry in group.items()}
        spills, targets = (bits[:-1].reshape(-1, stride) for bits in (self.spill, found))
        self._jobs = [
            (spills[square], targets[rows[square]], [tables[id(each)] for each in anchoring.folds[square]])
            for square in _within_a_move(part)
        ]

    def fold(self) -> None:
        """Empty `spill` into the positions found."""
        for spill, target, images in self._jobs:
            for each in images:
                if each is None:
                    target |= spill
                else:
                    self._fold(spill, target, *each, self._axes)
            spill.fill(0)


def _image_tables(symmetry: Symmetry) -> tuple[NDArray[np.int64], Words] | None:
    """The image of each square, and on a board of one word that of each byte. None for the identity."""
    images = np.array(symmetry, np.int64)
    if np.array_equal(images, np.arange(len(images))):
        return None
    bits = np.zeros(64, np.uint64)
    if len(images) <= 64:
        bits[: len(images)] = np.uint64(1) << images.astype(np.uint64)
    chosen = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0, bitorder="little")
    return images, bits.reshape(8, 8) @ chosen


def _within_a_move(part: Slice) -> Sequence[int]:
    """The squares from which the anchor might move to a square of the table."""
    (width, height, _), found = part.grid, set()
    for x, y in map(part.grid.square, part.anchoring.squares):
        for ray in part.pieces[0].man.piece.rays:
            for steps in range(1, min(ray.reach + ray.run_up, max(width, height)) + 1):
                if 0 <= x - steps * ray.dx < width and 0 <= y - steps * ray.dy < height:
                    found.add(part.grid.number(Square(x - steps * ray.dx, y - steps * ray.dy)))
    return sorted(found)
