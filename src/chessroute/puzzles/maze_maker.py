"""Mazes: black men are added, moved and removed until the one shortest way to a check is long enough.

Thousands of drafts are graded by a rough search on bitboards. `reach`'s own search then solves the one kept.
"""

from functools import cache
from random import Random
from typing import TypeAlias

import chess

from chessroute.model.board import CHESSBOARD
from chessroute.model.errors import InputError
from chessroute.model.setup import Chessman, Setup
from chessroute.positions.manoeuvre import square_at
from chessroute.positions.men import attacks_from
from chessroute.puzzles.making import Aim, Attempt, Grade, climb
from chessroute.puzzles.mazes import count_solutions, solve_maze
from chessroute.puzzles.puzzle import Puzzle

# A false trail is a position that can be reached in fewer moves than par, beyond those of the solution.
_AIMS = {
    1: Aim(range(2, 3), 0),
    2: Aim(range(3, 5), 6),
    3: Aim(range(5, 8), 15),
    4: Aim(range(8, 12), 35),
    5: Aim(range(12, 21), 70),
}
_GUARDS = {1: 2, 2: 4, 3: 6, 4: 8, 5: 10}
_SPARE_GUARDS = 3
_ARMY = [chess.PAWN] * 8 + [chess.KNIGHT, chess.BISHOP, chess.ROOK] * 2 + [chess.QUEEN]
_PROMOTIONS = (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)
_TRIES, _MOST_POSITIONS = 600, 400

_Draft: TypeAlias = list[tuple[chess.PieceType, chess.Square]]
"""The white piece, the black king, and then the other black men."""
_State: TypeAlias = tuple[chess.PieceType, chess.Square, chess.Bitboard]
"""The white piece, and the black men that are left."""


class MazeMaker:
    def __init__(self, man: Chessman, empty: Setup, level: int) -> None:
        if empty.board != CHESSBOARD:
            raise InputError("a maze is a chess position, so its board is 8x8 with no missing square")
        if man.piece.name not in chess.PIECE_NAMES or man.piece.name == "king":
            raise InputError(
                f"a maze needs a queen, rook, bishop, knight or pawn to give check, not {man.piece}"
            )
        self.man, self.level, self.aim = man, level, _AIMS[level]

    def attempt(self, rng: Random) -> Attempt | None:
        kinds = [
            chess.PIECE_NAMES.index(self.man.piece.name),
            chess.KING,
            *rng.sample(_ARMY, _GUARDS[self.level]),
        ]
        draft: _Draft = []
        for kind in kinds:
            draft.append(_placed(kind, draft, rng))
        draft, shortfall = climb(
            draft,
            lambda draft: self._changed(draft, rng),
            lambda draft: self.aim.shortfall(_grade(draft, self.aim.pars[-1])),
            _TRIES,
        )
        black = {
            square_at(square): Chessman.of(chess.piece_name(kind), "black") for kind, square in draft[1:]
        }
        setup = Setup(CHESSBOARD, {square_at(draft[0][1]): self.man} | black)
        if shortfall == float("inf") or count_solutions(setup) != 1 or not (solution := solve_maze(setup)):
            return None
        # The rough search knows nothing of en passant, so the true par may be another.
        shortfall = max(shortfall, self.aim.shortfall(Grade(solution.moves, self.aim.false_trails)))
        return Attempt(Puzzle("maze", solution, self.level), shortfall)

    def _changed(self, draft: _Draft, rng: Random) -> _Draft:
        draft, index, choice = draft.copy(), rng.randrange(len(draft)), rng.random()
        if index < 2 or choice < 0.4:
            draft[index] = _placed(draft[index][0], draft, rng)
            return draft
        if choice < 0.7 or len(draft) >= 2 + _GUARDS[self.level] + _SPARE_GUARDS:
            del draft[index]
        spare = _ARMY.copy()
        for kind, _ in draft[2:]:
            spare.remove(kind)
        return draft if choice < 0.5 else [*draft, _placed(rng.choice(spare), draft, rng)]


def _placed(kind: chess.PieceType, draft: _Draft, rng: Random) -> tuple[chess.PieceType, chess.Square]:
    taken = [square for _, square in draft]
    squares = range(8, 56) if kind == chess.PAWN else range(64)
    return kind, rng.choice([square for square in squares if square not in taken])


def _grade(draft: _Draft, most_moves: int) -> Grade | None:
    (kind, start), (_, king) = draft[:2]

    @cache
    def attacked(black: chess.Bitboard) -> chess.Bitboard:
        squares = 0
        for guard, square in draft[1:]:
            if black >> square & 1:
                squares |= attacks_from(guard, chess.BLACK, square, black)
        return squares

    everyone = sum(1 << square for _, square in draft[1:])
    if attacked(everyone) >> start & 1 or attacks_from(kind, chess.WHITE, start, everyone) >> king & 1:
        return None
    wave: dict[_State, int] = {(kind, start, everyone): 1}
    seen = set(wave)
    for par in range(1, most_moves + 1):
        following: dict[_State, int] = {}
        for (kind, square, black), ways in wave.items():
            # A man does not guard his own square, so what is attacked is the same before and after taking him.
            for end in chess.scan_forward(_ends(kind, square, black) & ~attacked(black)):
                for becomes in _PROMOTIONS if kind == chess.PAWN and end >= chess.A8 else (kind,):
                    if (state := (becomes, end, black & ~(1 << end))) not in seen:
                        following[state] = following.get(state, 0) + ways
        solutions = sum(
            ways
            for (kind, end, black), ways in following.items()
            if attacks_from(kind, chess.WHITE, end, black) >> king & 1
        )
        if solutions:
            return Grade(par, len(seen) - par, solutions)
        wave = following
        seen.update(wave)
        if not wave or len(seen) > _MOST_POSITIONS:
            break
    return None


def _ends(kind: chess.PieceType, square: chess.Square, black: chess.Bitboard) -> chess.Bitboard:
    attacks = attacks_from(kind, chess.WHITE, square, black)
    if kind != chess.PAWN:
        return attacks
    ahead = 1 << square + 8 & ~black
    return attacks & black | ahead | (ahead & chess.BB_RANK_3) << 8 & ~black
