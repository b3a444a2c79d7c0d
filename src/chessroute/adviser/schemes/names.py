"""The names of pawn structures."""

import chess

# The first that fits is taken. Each gives one side's pawns, as if that side were White, and the other's.
# `d4` is a pawn there, `d` a pawn on that file, `-d` no pawn on it, and `|` parts alternatives.
_STRUCTURES = (
    ("isolated queen's pawn", "d4|d5 -c -e", "-d"),
    ("hanging pawns", "c4 d4 -b -e", "-c -d"),
    ("isolated pawn couple", "c3 d4 -b -e", "-c -d"),
    ("Carlsbad", "d4 e2|e3 -c", "c6|c7 d5 -e"),
    ("Hedgehog", "c4 -d", "b6 d6 e6 -c"),
    ("Maróczy bind", "c4 e4 -d", "d6|d7 e6|e7 -c"),
    ("Dragon", "e4 -d", "d6|d7 e7 g6 -c"),
    ("Scheveningen", "e4 -d", "d6 e6 -c"),
    ("Paulsen", "e4 -d", "d7 e6 -c"),
    ("Boleslavsky hole", "e4 -d", "d6 e5 -c"),
    ("Boleslavsky wall", "e4 -d", "c6 d6 -e"),
    ("Benko", "a d5 -c", "c5 d6|d7 e7 -a -b"),
    ("Modern Benoni", "d5 e -c", "c5 d6 -e"),
    ("symmetrical Benoni", "c4 d5 -e", "c5 d6 -e"),
    ("Benoni", "d5", "c5 d6 e6|e7"),
    ("closed Spanish chain", "c2|c3 d5 e4", "b5 c4|c5 d6 e5"),
    ("Czech Benoni", "c4 d5 e4", "c5 d6 e5 g7"),
    ("King's Indian chain", "d5 e4", "d6 e5"),
    ("French chain", "d4 e5", "d5 e6"),
    ("French wedge", "e5 -d", "d5 e6"),
    ("Stonewall", "d4 e3 f4", "d"),
    ("Grünfeld centre", "c3 d4 e3|e4 -b", "g6 -d"),
    ("Sämisch Nimzo-Indian", "c3 c4 d4 -b", "d"),
    ("Panov", "c5 d4 -e", "d5 e6 -c"),
    ("Caro-Kann", "c d4 -e", "c6 e6|e7 -d"),
    ("Slav", "d4 e -c", "c6 e6|e7 -d"),
    ("Exchange Slav", "d4 e2|e3 -c", "d5 e6|e7 -c"),
    ("Exchange French", "c2|c3 d4 -e", "c6|c7 d5 -e"),
    ("Berlin", "e5 -d", "c7 c5|c6 -d -e"),
    ("Exchange Spanish", "e4 -d", "c7 c5|c6 -d -e"),
    ("Rauzer", "c4 e4 -d", "c6 e5 -d"),
    ("Botvinnik", "c4 d3 e4", "d6|d7"),
    ("closed Sicilian", "c2|c3 d3 e4 g3", "c5 d6|d7"),
)


def structure_name(board: chess.Board) -> str | None:
    """The name that the pawns have, whichever colour has which side of them and whoever is to move."""
    white, black = (board.pawns & board.occupied_co[color] for color in (chess.WHITE, chess.BLACK))
    views = (white, black), (chess.flip_vertical(black), chess.flip_vertical(white))
    for name, first, second in _STRUCTURES:
        if any(_fits(ours, first) and _fits(theirs, second) for ours, theirs in views):
            return name
    return None


def _fits(pawns: chess.Bitboard, pattern: str) -> bool:
    return all(
        any(pawns & _MASKS[each] for each in term.lstrip("-").split("|")) != term.startswith("-")
        for term in pattern.split()
    )


_MASKS = dict(
    zip([*chess.FILE_NAMES, *chess.SQUARE_NAMES], [*chess.BB_FILES, *chess.BB_SQUARES], strict=True)
)
