"""One position of an ending, on any board, and its legal moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import chess

from chessroute.model.board import CHESSBOARD
from chessroute.model.piece import Piece
from chessroute.model.piece_names import ORTHODOX_LETTERS
from chessroute.model.ray import Rays
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Offset, Square
from chessroute.model.step import Color, Step, color_name
from chessroute.positions.board import square_at

PAWN = Piece.parse("pawn")
COLORS: tuple[Color, Color] = ("white", "black")
PROMOTIONS = ("queen", "rook", "bishop", "knight")


def opponent(color: Color) -> Color:
    return "black" if color == "white" else "white"


def is_royal(man: Chessman) -> bool:
    return man.letter == "K"


def is_pawn(man: Chessman) -> bool:
    return man.piece.name == PAWN.name


@dataclass(frozen=True)
class EndingState:
    """The men, and whose move it is."""

    setup: Setup
    turn: Color = "white"
    passed: Square | None = None
    """The square that a pawn has just crossed, if an enemy pawn stands ready to take en passant."""
    traveller: Square | None = None
    """Where the man stands who must get to a square, if that is the goal."""

    @classmethod
    def of(cls, board: chess.Board, traveller: Square | None = None) -> "EndingState":
        """The position of a python-chess board. Its rights to castle are left out."""
        men = {square_at(at): _orthodox(man.symbol()) for at, man in board.piece_map().items()}
        crossed = board.ep_square if board.has_legal_en_passant() else None
        passed = None if crossed is None else square_at(crossed)
        return cls(Setup(CHESSBOARD, men), color_name(board.turn), passed, traveller)

    def __hash__(self) -> int:
        return hash((frozenset(self.setup.men.items()), self.turn, self.passed, self.traveller))

    def plays(self) -> Iterator[tuple[Step, "EndingState"]]:
        """Each legal move, with the position after it."""
        for step in self._steps():
            after = self.after(step)
            if not after.is_in_check(self.turn):
                yield step, after

    def after(self, step: Step) -> "EndingState":
        setup, taken = self.setup.after(step), self.taken_by(step)
        if taken not in (None, step.target):
            setup = Setup(setup.board, {at: man for at, man in setup.men.items() if at != taken})
        traveller = self.traveller
        if traveller is not None and traveller in (step.start, taken):
            traveller = step.target if traveller == step.start else None
        return EndingState(setup, opponent(self.turn), _passed_by(step, setup), traveller)

    def taken_by(self, step: Step) -> Square | None:
        """Where the man stands whom the step takes."""
        if step.target in self.setup.men:
            return step.target
        if step.target == self.passed and step.piece == PAWN.name and step.start.x != step.target.x:
            return Square(step.target.x, step.start.y)
        return None

    def is_in_check(self, color: Color) -> bool:
        men, height = self.setup.men, self.setup.height
        for king, royal in men.items():
            if royal.color == color and is_royal(royal):
                for start, man in men.items():
                    if man.color != color:
                        for ray in _rays_towards(man, height, (king.x - start.x, king.y - start.y)):
                            if king in ray.walk(start, self.setup.board, self._occupied()):
                                return True
        return False

    def _occupied(self) -> set[Square]:
        return {*self.setup.men, *self.setup.board.blocked}

    def _steps(self) -> Iterator[Step]:
        """The moves of the side to move, whether or not they leave its king in check."""
        setup, occupied = self.setup, self._occupied()
        last_rank = setup.height - 1 if self.turn == "white" else 0
        for start, man in sorted(setup.men.items()):
            if man.color != self.turn:
                continue
            prey = {at for at, other in setup.men.items() if other.color != man.color and not is_royal(other)}
            prey |= {self.passed} if self.passed is not None and is_pawn(man) else set()
            targets = set[Square]()
            for ray in _rays(man, setup.height, False):
                targets.update(at for at in ray.walk(start, setup.board, occupied) if at not in occupied)
            for ray in _rays(man, setup.height, True) if prey else ():
                targets.update(prey.intersection(ray.walk(start, setup.board, occupied)))
            for target in sorted(targets):
                for promotion in PROMOTIONS if is_pawn(man) and target.y == last_rank else (None,):
                    yield Step(man.piece.name, man.color, start, target, promotion)


def king_square(state: EndingState, color: Color) -> Square:
    """The side must have a king."""
    return next(square for square, man in state.setup.men.items() if man.color == color and is_royal(man))


def _passed_by(step: Step, after: Setup) -> Square | None:
    (x, y), color = step.target, step.color
    if step.piece != PAWN.name or step.promotion or abs(y - step.start.y) != 2:
        return None
    beside = filter(None, (after.men.get(Square(x + dx, y)) for dx in (-1, 1)))
    is_watched = any(is_pawn(man) and man.color != color for man in beside)
    return Square(x, (y + step.start.y) // 2) if is_watched else None


@lru_cache(maxsize=16)
def _orthodox(symbol: str) -> Chessman:
    return Chessman.of(ORTHODOX_LETTERS[symbol.upper()], "white" if symbol.isupper() else "black")


@lru_cache(maxsize=256)
def _rays(man: Chessman, height: int, capturing: bool) -> Rays:
    return man.rays(height, capturing=capturing)


@lru_cache(maxsize=2**15)
def _rays_towards(man: Chessman, height: int, offset: Offset) -> Rays:
    """The man's rays of capture that point along the offset."""
    return tuple(ray for ray in _rays(man, height, True) if ray.steps_in(offset))
