"""What is known of each pawn structure, under each claim: a hash table that compiled code can fill.

A structure has two tables for each side to move: WON, where White wins, and HELD, where he does not. A
position in neither has not been looked at. One in both is *in doubt*: it turns on play with a new piece,
which the claim leaves out.
"""

from typing import NamedTuple

import numpy as np

from chessroute.endings.pawns.bits import EVERY
from chessroute.endings.pawns.loops import Int64, Int64Array
from chessroute.kernels.kernel import kernel

WON, HELD = 0, 1

ABSENT, HOPELESS, SPARE = range(3)
"""Slots that belong to no structure: nothing is known; White never wins; room for a passing calculation."""

USED, WORK, DEPTH, REQUEST, OVERFLOW = range(5)
"""The counters: slots in use; units of work; the depth of the search; a slot that it hands on; and whether
a position had too many pieces to be written down."""

TAG, TRAVELLER_SHIFT, PROMOTION_SHIFT = 2, 8, 16
"""A key is White's pawns, Black's, and a tag. That holds the claim's number and, each as its square plus one,
the pawn that must get to the target and a piece that has just been promoted."""

_FIRST_SLOTS = 256


class Structures(NamedTuple):
    slots: Int64Array
    """The slot of each structure, at the first free place after its hash."""
    keys: Int64Array
    tables: Int64Array
    """By slot, side to move, WON or HELD, and the white king's square."""
    waves: Int64Array
    """By slot: the most steps of his king that White needs to get to an exit, from any position in WON."""
    counters: Int64Array


def new_structures(most_slots: int) -> Structures:
    by_slot = [(_FIRST_SLOTS, *shape) for shape in ((3,), (2, 2, 64), ())]
    shapes = 2 << most_slots.bit_length(), *by_slot, OVERFLOW + 1
    structures = Structures(*(np.zeros(shape, np.int64) for shape in shapes))
    structures.tables[HOPELESS, :, HELD] = EVERY
    structures.counters[USED] = SPARE + 1
    return structures


def enlarged(structures: Structures, slots: int) -> Structures:
    keys, tables = np.zeros((slots, 3), np.int64), np.zeros((slots, 2, 2, 64), np.int64)
    keys[: len(structures.keys)], tables[: len(structures.keys)] = structures.keys, structures.tables
    waves = np.pad(structures.waves, (0, slots - len(structures.waves)))
    return structures._replace(keys=keys, tables=tables, waves=waves)


@kernel
def traveller_in(tag: Int64) -> Int64:
    """The travelling pawn's square, or -1."""
    return ((tag >> TRAVELLER_SHIFT) & 255) - 1


@kernel
def promotion_in(tag: Int64) -> Int64:
    """The square of the piece that has just been promoted, or -1."""
    return (tag >> PROMOTION_SHIFT) - 1


@kernel
def hashed(white: Int64, black: Int64, tag: Int64) -> Int64:
    mixed = white * 0x2545F4914F6CDD1D + black * 0x1E3779B97F4A7C15 + tag * 0x369DEA0F31A53F85
    mixed = (mixed ^ (mixed >> 32)) * 0x2545F4914F6CDD1D
    return mixed ^ (mixed >> 29)


@kernel
def place_of(structures: Structures, white: Int64, black: Int64, tag: Int64) -> Int64:
    """Where `slots` has, or would have, the structure's slot."""
    slots, keys = structures.slots, structures.keys
    place = hashed(white, black, tag) & (len(slots) - 1)
    while slots[place] != ABSENT:
        slot = slots[place]
        if keys[slot, 0] == white and keys[slot, 1] == black and keys[slot, TAG] == tag:
            break
        place = (place + 1) & (len(slots) - 1)
    return place


@kernel
def slot_of(structures: Structures, white: Int64, black: Int64, tag: Int64) -> Int64:
    return structures.slots[place_of(structures, white, black, tag)]
