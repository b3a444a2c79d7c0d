"""Men packed into one integer, and their moves as tests on its bits.

Each kind of man has a plane, with a bit for each square. A node is the number of one bit: a kind on a square.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_SETUP_MOVES
from chessroute.model.ray import Ray
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.step import Step
from chessroute.progress import report


class Line(NamedTuple):
    """A way to the square numbered `target`, while `clear` is empty and any `hurdle` is occupied."""

    target: int
    clear: int
    hurdle: int

    def is_open(self, occupied: int) -> bool:
        return not self.clear & occupied and self.hurdle & occupied == self.hurdle


class Planes:
    """The packing for these kinds of men on this board. `fixed` squares are occupied for good."""

    def __init__(self, setup: Setup, kinds: Iterable[Chessman], fixed: Iterable[Square] = ()) -> None:
        self.setup = setup
        # Like pieces are interchangeable, whatever their letters.
        self.kinds = list({man[:2]: man for man in kinds}.values())
        self.fixed = frozenset(fixed) | setup.board.blocked
        self.area = setup.width * setup.height
        self.size = self.area * len(self.kinds)
        self.full_plane = (1 << self.area) - 1
        self.numbers: dict[tuple[int, int], int] = {
            self.square(number): number for number in range(self.area)
        }
        self._lines_made = 0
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

    def end_of(self, node: int, line: Line) -> int:
        """The node of the same man once he has moved along the line."""
        return node - node % self.area + line.target

    def pack(self, men: Mapping[Square, Chessman]) -> int:
        return sum(1 << self.node(man, square) for square, man in men.items())

    def occupied(self, men: int) -> int:
        """All the planes laid over one another."""
        squares = 0
        while men:
            squares |= men & self.full_plane
            men >>= self.area
        return squares

    def step(self, before: int, after: int) -> Step:
        """The one step that makes the difference."""
        start, target = (before & ~after).bit_length() - 1, (after & ~before).bit_length() - 1
        man, becomes = self.man(start), self.man(target)
        promotion = None if becomes == man else becomes.piece.name
        return Step(man.piece.name, man.color, self.square(start), self.square(target), promotion)

    def lines(self, man: Chessman, start: Square, *, capturing: bool) -> list[Line]:
        """Every move or capture that some arrangement of the other men allows."""
        lines: list[Line] = []
        for ray in man.rays(self.setup.height, capturing=capturing):
            probe = _Probe(self)
            lines += self._walk(ray, start, probe)
            for hurdle in bits(probe.asked) if ray.run_up else ():
                lines += self._walk(ray, start, _Probe(self, self.square(hurdle)))
        self._lines_made += len(lines)
        _check_moves(self._lines_made)
        report("listing moves", self._lines_made)
        return lines

    def _walk(self, ray: Ray, start: Square, probe: "_Probe") -> Iterator[Line]:
        hurdle = 0 if probe.hurdle is None else 1 << self.numbers[probe.hurdle]
        for square in ray.walk(start, self.numbers, probe):
            if square not in self.fixed and square != probe.hurdle:
                yield Line(self.numbers[square], probe.asked, hurdle)


def _moves_on_open_board(ray: Ray, setup: Setup) -> int:
    steps = range(1, min(ray.reach, max(setup.width, setup.height)) + 1)
    return sum(max(setup.width - n * abs(ray.dx), 0) * max(setup.height - n * abs(ray.dy), 0) for n in steps)


def _check_moves(moves: int) -> None:
    if moves > MAX_SETUP_MOVES:
        raise LimitError(f"the men have more moves on this board than the limit of {MAX_SETUP_MOVES:,}")


class _Probe:
    """Stands in for the occupied squares in `Ray.walk`, and notes those that it takes to be empty."""

    def __init__(self, planes: Planes, hurdle: Square | None = None) -> None:
        self.planes, self.hurdle = planes, hurdle
        self.asked = 0

    def __contains__(self, square: object) -> bool:
        if square in self.planes.fixed or square == self.hurdle:
            return True
        # The gate of a leap that leaves the board may itself be off it.
        if isinstance(square, tuple) and (number := self.planes.numbers.get(square)) is not None:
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

    def __init__(self, starts: Iterable[int], following: Callable[[int], Iterable[int]]) -> None:
        self.nodes = list(starts)
        self._sources: dict[int, list[int]] = defaultdict(list)
        seen = set(self.nodes)
        for node in self.nodes:
            for target in following(node):
                self._sources[target].append(node)
                if target not in seen:
                    seen.add(target)
                    self.nodes.append(target)

    def distances_to(self, goals: Iterable[int]) -> dict[int, int]:
        """The moves to the nearest goal, from each node that has a way to one."""
        queue = list(goals)
        distances = dict.fromkeys(queue, 0)
        for node in queue:
            for source in self._sources.get(node, ()):
                if source not in distances:
                    distances[source] = distances[node] + 1
                    queue.append(source)
        return distances
