"""Mazes: black men are added, moved and removed until the one shortest way to a check is long enough.

Thousands of drafts are graded by a rough search on bitboards. `reach`'s own search then solves the one kept.
"""

from collections.abc import Iterator
from random import Random
from typing import TypeAlias

import chess

from chessroute.model.board import CHESSBOARD
from chessroute.model.errors import InputError
from chessroute.model.setup import Chessman, Setup
from chessroute.positions.bitboards import PROMOTIONS, attacks_from, pawn_steps
from chessroute.positions.board import square_at
from chessroute.puzzles.generator import Aim, Attempt, Grade, climb
from chessroute.puzzles.maze.rules import can_check, check_board, count_solutions, solve_maze
from chessroute.puzzles.packed_men import bits
from chessroute.puzzles.puzzle import Puzzle

# A false trail is a position that can be reached in fewer moves than par, beyond those of the solution.
_AIMS = {
    1: Aim(range(2, 3), 0),
    2: Aim(range(3, 5), 12),
    3: Aim(range(5, 8), 22),
    4: Aim(range(8, 12), 40),
    5: Aim(range(12, 21), 70),
}
# A queen is hard to fence in and a bishop has half the board, so their long mazes are slow to find.
_SHORTER_PARS = {
    ("queen", 4): range(7, 9),
    ("queen", 5): range(9, 21),
    ("bishop", 4): range(8, 10),
    ("bishop", 5): range(10, 21),
}
_GUARDS = {1: 2, 2: 4, 3: 6, 4: 9, 5: 12}
_SPARE_GUARDS = 3
_ARMY = [chess.PAWN] * 8 + [chess.KNIGHT, chess.BISHOP, chess.ROOK] * 2 + [chess.QUEEN]
# These keep a level from being as bewildering as the next, and each grading quick.
_MOST_POSITIONS = {1: 20, 2: 30, 3: 50, 4: 80, 5: 140}
_TRIES = 2500

_Draft: TypeAlias = list[tuple[chess.PieceType, chess.Square]]
"""The white piece, the black king, and then the other black men."""
_Guard: TypeAlias = tuple[chess.PieceType, chess.Square, chess.Bitboard]
"""A black man, and what he attacks at the start."""
_Stage: TypeAlias = tuple[chess.PieceType, chess.Bitboard]
"""The white piece's kind, and the black men that are left."""
_Wave: TypeAlias = dict[_Stage, tuple[chess.Bitboard, chess.Bitboard]]
"""The squares that are reached in so many moves, and those of them reached in more than one way."""


class MazeGenerator:
    """Makes mazes of one level for one piece."""

    def __init__(self, man: Chessman, empty: Setup, level: int) -> None:
        check_board(empty.board)
        if not can_check(man.piece):
            raise InputError(
                f"a maze needs a queen, rook, bishop, knight or pawn to give check, not {man.piece}"
            )
        self.man, self.level = man, level
        self.aim = _AIMS[level]._replace(pars=_SHORTER_PARS.get((man.piece.name, level), _AIMS[level].pars))

    def attempt(self, rng: Random) -> Attempt | None:
        draft: _Draft = []
        traveller = chess.PIECE_NAMES.index(self.man.piece.name)
        for kind in (traveller, chess.KING, *rng.sample(_ARMY, _GUARDS[self.level])):
            draft.append(_placed(kind, draft, rng))
        draft, shortfall = climb(
            draft,
            lambda draft: self._changed(draft, rng),
            lambda draft: self.aim.shortfall(_grade(draft, self.aim.pars[-1], _MOST_POSITIONS[self.level])),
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
        if choice < 0.7 or len(draft) - 2 >= min(_GUARDS[self.level] + _SPARE_GUARDS, len(_ARMY)):
            del draft[index]
        spare = _ARMY.copy()
        for kind, _ in draft[2:]:
            spare.remove(kind)
        return draft if choice < 0.5 else [*draft, _placed(rng.choice(spare), draft, rng)]


def _placed(kind: chess.PieceType, draft: _Draft, rng: Random) -> tuple[chess.PieceType, chess.Square]:
    taken = [square for _, square in draft]
    squares = range(8, 56) if kind == chess.PAWN else range(64)
    return kind, rng.choice([square for square in squares if square not in taken])


def _grade(draft: _Draft, most_moves: int, most_positions: int) -> Grade | None:
    """Grade a draft by breadth-first search. `solutions` is exact up to 2, and only a guide beyond."""
    (kind, start), (_, king) = draft[:2]
    everyone = sum(1 << square for _, square in draft[1:])
    guards = [(man, at, attacks_from(man, chess.BLACK, at, everyone)) for man, at in draft[1:]]
    attacked = _attacked(guards, everyone, 0)
    if attacked >> start & 1 or attacks_from(kind, chess.WHITE, start, everyone) >> king & 1:
        return None
    closed = {(kind, everyone): attacked | 1 << start}
    wave: _Wave = {(kind, everyone): (1 << start, 0)}
    positions = 0
    for par in range(1, most_moves + 1):
        following: _Wave = {}
        for stage, (squares, doubled) in wave.items():
            for later, once, twice in _moves(stage, squares, doubled, ~closed[stage]):
                if later not in closed:
                    closed[later] = _attacked(guards, later[1], everyone ^ later[1])
                known, known_twice = following.get(later, (0, 0))
                if once := once & ~closed[later]:
                    following[later] = known | once, known_twice | once & (known | twice)
        solutions = 0
        for (kind, black), (once, twice) in following.items():
            closed[kind, black] |= once
            posts = attacks_from(kind, chess.BLACK, king, black)
            solutions += (once & posts).bit_count() + (twice & posts).bit_count()
        if solutions:
            return Grade(par, positions - (par - 1), solutions)
        wave = following
        positions += sum(once.bit_count() for once, _ in wave.values())
        if not wave or positions > most_positions:
            break
    return None


def _attacked(guards: list[_Guard], black: chess.Bitboard, taken: chess.Bitboard) -> chess.Bitboard:
    """The squares that Black attacks. A guard's attacks change only if a man whom he guarded is taken."""
    squares = 0
    for kind, square, attacks in guards:
        if black >> square & 1:
            squares |= attacks_from(kind, chess.BLACK, square, black) if attacks & taken else attacks
    return squares


def _moves(
    stage: _Stage, squares: chess.Bitboard, doubled: chess.Bitboard, allowed: chess.Bitboard
) -> Iterator[tuple[_Stage, chess.Bitboard, chess.Bitboard]]:
    """The next stages, each with the squares that are reached, and those reached in several ways."""
    kind, black = stage
    once = twice = 0
    for square in bits(squares):
        ends = attacks_from(kind, chess.WHITE, square, black)
        if kind == chess.PAWN:
            ends = ends & black | pawn_steps(chess.WHITE, square, black)
        twice |= ends if doubled >> square & 1 else ends & once
        once |= ends & allowed
    special = once & (black | chess.BB_RANK_8 if kind == chess.PAWN else black)
    yield stage, once ^ special, twice
    for end in bits(special):
        for becomes in PROMOTIONS if kind == chess.PAWN and end >= chess.A8 else (kind,):
            yield (becomes, black & ~(1 << end)), 1 << end, twice
