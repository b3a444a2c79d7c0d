"""Men packed into one integer, and their moves as tests on its bits.

Each kind of man has a bitboard, with a bit for each square. A node is one bit's number: a kind on a square.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from chessroute.graph import steps_from
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_SETUP_MOVES
from chessroute.model.ray import Ray
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.step import Step
from chessroute.progress import report


class PackedMove(NamedTuple):
    """A move to the square numbered `target`, open while `clear` is empty and any `hurdle` is occupied."""

    target: int
    clear: int
    hurdle: int

    def is_open(self, occupied: int) -> bool:
        return not self.clear & occupied and self.hurdle & occupied == self.hurdle


class Packing:
    """How these kinds of men are packed on this board. `fixed` squares are occupied for good."""

    def __init__(self, setup: Setup, kinds: Iterable[Chessman], fixed: Iterable[Square] = ()) -> None:
        self.setup = setup
        # Like pieces are interchangeable, whatever their letters.
        self.kinds = list({man[:2]: man for man in kinds}.values())
        self.fixed = frozenset(fixed) | setup.board.blocked
        self.area = setup.width * setup.height
        self.size = self.area * len(self.kinds)
        self.every_square = (1 << self.area) - 1
        self.numbers: dict[tuple[int, int], int] = {
            self.square(number): number for number in range(self.area)
        }
        self._moves_made = 0
        if not setup.board.blocked:
            _check_moves(
                sum(_moves_on_open_board(ray, setup) for man in self.kinds for ray in man.piece.rays)
            )

    def square(self, node: int) -> Square:
        y, x = divmod(node % self.area, self.setup.width)
        return Square(x, y)

    def man(self, node: int) -> Chessman:
        return self.kinds[node // self.area]

    def node(self, man: Chessman, square: Square) -> int:
        return [kind[:2] for kind in self.kinds].index(man[:2]) * self.area + self.numbers[square]

    def end_of(self, node: int, move: PackedMove) -> int:
        """The node of the same man once he has made the move."""
        return node - node % self.area + move.target

    def pack(self, men: Mapping[Square, Chessman]) -> int:
        return sum(1 << self.node(man, square) for square, man in men.items())

    def occupied(self, men: int) -> int:
        """The squares that have a man on them: all the bitboards laid over one another."""
        squares = 0
        while men:
            squares |= men & self.every_square
            men >>= self.area
        return squares

    def step(self, before: int, after: int) -> Step:
        """The one step that makes the difference."""
        start, target = (before & ~after).bit_length() - 1, (after & ~before).bit_length() - 1
        man, becomes = self.man(start), self.man(target)
        promotion = None if becomes == man else becomes.piece.name
        return Step(man.piece.name, man.color, self.square(start), self.square(target), promotion)

    def moves(self, man: Chessman, start: Square, *, capturing: bool) -> list[PackedMove]:
        """Every move or capture that some arrangement of the other men allows."""
        moves: list[PackedMove] = []
        for ray in man.rays(self.setup.height, capturing=capturing):
            probe = _Probe(self)
            moves += self._walk(ray, start, probe)
            for hurdle in bits(probe.asked) if ray.run_up else ():
                moves += self._walk(ray, start, _Probe(self, self.square(hurdle)))
        self._moves_made += len(moves)
        _check_moves(self._moves_made)
        report("listing moves", self._moves_made)
        return moves

    def _walk(self, ray: Ray, start: Square, probe: "_Probe") -> Iterator[PackedMove]:
        hurdle = 0 if probe.hurdle is None else 1 << self.numbers[probe.hurdle]
        for square in ray.walk(start, self.numbers, probe):
            if square not in self.fixed and square != probe.hurdle:
                yield PackedMove(self.numbers[square], probe.asked, hurdle)


def _moves_on_open_board(ray: Ray, setup: Setup) -> int:
    steps = range(1, min(ray.reach, max(setup.width, setup.height)) + 1)
    return sum(max(setup.width - n * abs(ray.dx), 0) * max(setup.height - n * abs(ray.dy), 0) for n in steps)


def _check_moves(moves: int) -> None:
    if moves > MAX_SETUP_MOVES:
        raise LimitError(f"the men have more moves on this board than the limit of {MAX_SETUP_MOVES:,}")


class _Probe:
    """Stands in for the occupied squares in `Ray.walk`, and notes those that it takes to be empty."""

    def __init__(self, packing: Packing, hurdle: Square | None = None) -> None:
        self.packing, self.hurdle = packing, hurdle
        self.asked = 0

    def __contains__(self, square: object) -> bool:
        if square in self.packing.fixed or square == self.hurdle:
            return True
        # The gate of a leap that leaves the board may itself be off it.
        if isinstance(square, tuple) and (number := self.packing.numbers.get(square)) is not None:
            self.asked |= 1 << number
        return False


def bits(number: int) -> Iterator[int]:
    """The places of the bits that are set, highest first."""
    while number:
        place = number.bit_length() - 1
        yield place
        number ^= 1 << place


class LoneMoves:
    """The nodes that men can get to if none is ever in another's way. No real way is shorter."""

    def __init__(self, starts: Iterable[int], following: Callable[[int], Collection[int]]) -> None:
        self._measured = count()
        self._sources: dict[int, list[int]] = defaultdict(list)

        def noting_sources(node: int) -> Collection[int]:
            for target in (targets := following(node)):
                self._sources[target].append(node)
            return targets

        self.nodes = list(steps_from(starts, noting_sources))

    def distances_to(self, goals: Iterable[int]) -> dict[int, int]:
        """The moves to the nearest goal, from each node that has a way to one."""
        report("measuring distances", next(self._measured))
        return steps_from(goals, self._sources.__getitem__)
