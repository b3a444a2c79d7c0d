"""The well-known endings in the Endings view's menu."""

from typing import NamedTuple

from chessroute.model.step import Color


class ClassicEnding(NamedTuple):
    """From `position` on, these are the fields of a link. `side` is the user's, if he does not move first."""

    name: str
    task: str
    winner: Color | None
    position: str
    goal: str = "mate"
    define: str = ""
    side: str = ""
    start: str = ""
    target: str = ""


_HOLD = "Hold the draw."

TOO_LARGE_FOR_A_BROWSER = {
    "Two bishops",
    "Bishop and knight",
    "Queen against rook (Philidor, 1777)",
    "Réti, 1921",
    "Saavedra's finish, 1895",
    "Queen against pawn",
    "The wrong bishop",
    "Al-Suli's diamond, 10th century",
}
"""They need tables of four men, so the static site does not offer them."""

CLASSIC_ENDINGS = {
    "Mates": [
        ClassicEnding("Queen", "Mate, and mind the stalemate.", "white", "8/8/8/4k3/8/8/8/3QK3 w"),
        ClassicEnding("Rook", "Drive the king to the edge, and mate.", "white", "8/8/8/4k3/8/8/8/R3K3 w"),
        ClassicEnding("Two bishops", "Drive the king to a corner.", "white", "8/8/8/4k3/8/8/8/2B1KB2 w"),
        ClassicEnding(
            "Bishop and knight",
            "Drive the king to a corner of the bishop's colour.",
            "white",
            "8/8/8/4k3/8/8/8/4KBN1 w",
        ),
        ClassicEnding(
            "Queen against rook (Philidor, 1777)", "Hand Black the move.", "white", "1k6/1r6/2K5/Q7/8/8/8/8 w"
        ),
    ],
    "Pawns": [
        ClassicEnding(
            "King and pawn", "Take the king to a key square of the pawn.", "white", "5k2/8/8/8/1P6/8/8/3K4 w"
        ),
        ClassicEnding("The opposition", _HOLD, None, "8/4k3/8/8/4K3/4P3/8/8 b"),
        ClassicEnding("Réti, 1921", "Draw, by chasing two aims at once.", None, "7K/8/k1P5/7p/8/8/8/8 w"),
        ClassicEnding(
            "Shouldering (Schlage–Ahues, 1921)",
            "Win the pawn, and keep Black's king away.",
            "white",
            "8/p4K2/P7/8/8/8/1k6/8 w",
        ),
        ClassicEnding(
            "Triangulation (Fahrni–Alapin)",
            "Lose a move with the king.",
            "white",
            "8/2k5/p1P5/P1K5/8/8/8/8 w",
            "promote",
        ),
        ClassicEnding(
            "The breakthrough", "Force a pawn through.", "white", "7k/ppp5/8/PPP5/8/8/8/7K w", "promote"
        ),
        ClassicEnding(
            "Lasker and Reichhelm, 1901",
            "Find the corresponding squares.",
            "white",
            "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w",
            "promote",
        ),
    ],
    "Pieces and pawns": [
        ClassicEnding(
            "Saavedra's finish, 1895",
            "Promote, and beware of stalemate.",
            "white",
            "8/2P5/8/8/3r4/8/2K5/k7 w",
        ),
        ClassicEnding(
            "Queen against pawn", "Win time to bring the king.", "white", "Q7/1K6/8/8/8/8/3pk3/8 w"
        ),
        ClassicEnding("The wrong bishop", _HOLD, None, "7k/8/8/6KP/8/3B4/8/8 w", side="black"),
    ],
    "Other men and boards": [
        ClassicEnding(
            "Al-Suli's diamond, 10th century",
            "Win Black's ferz, which steps one square diagonally.",
            "white",
            "8/8/8/3k4/8/1KF5/8/f7 w",
            "capture",
            "F=ferz",
        ),
        ClassicEnding(
            "Archbishop on 10×10",
            "Mate with a piece that is both bishop and knight.",
            "white",
            "10/10/10/10/5k4/10/10/10/10/2A1K5 w",
            define="A=archbishop",
        ),
        ClassicEnding(
            "Rook round a hole", "Mate on a board with no centre.", "white", "4k3/8/8/3##3/3##3/8/8/R3K3 w"
        ),
        ClassicEnding(
            "Escort a knight",
            "Bring the knight safely to h8.",
            "white",
            "8/6k1/8/8/8/8/8/KN6 w",
            "square",
            start="b1",
            target="h8",
        ),
    ],
}
