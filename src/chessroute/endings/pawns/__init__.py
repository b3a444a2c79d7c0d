"""Endings of kings and many pawns, of which only what a proof needs is solved. `solver` is the front door.

A *structure* is a placement of the pawns, and an *exit* is a move that leaves it: a pawn's move or a capture.
A *table* says something of every placement of the two kings in a structure. It is 64 words, one for each
square of the white king, with a bit for each square of the black king.

Below `solver`, the side that tries to win is always White. For Black the board is mirrored.
"""
