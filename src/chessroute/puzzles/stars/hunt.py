"""The rules of `collect` on packed states, and bounds on the moves that are left."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from chessroute.graph import UNREACHABLE
from chessroute.model.setup import Chessman
from chessroute.model.square import Square
from chessroute.progress import report
from chessroute.puzzles.packed_men import LoneMoves, PackedMove, Packing, bits
from chessroute.puzzles.solution import Scene

# A queen has every move of a rook or a bishop, so those promotions are never quicker.
_USEFUL_PROMOTIONS = (Chessman.of("queen"), Chessman.of("knight"))
# Of stars in order, a tree through more than these costs more time than it saves.
_STARS_AHEAD = 6


class Edge(NamedTuple):
    """A white man's move, the node that he ends on, and whether he must take a star there or must not."""

    move: PackedMove
    node: int
    takes: bool


class StarHunt:
    """One `collect` question. A state is the packed white men, and above them the stars that are left.

    For stars in order, the number of those left stands there instead of their squares.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene, scene = scene, scene.settled()
        setup = scene.setup
        white = setup.only("white").men
        promotions = _USEFUL_PROMOTIONS if any(man.piece.name == "pawn" for man in white.values()) else ()
        self.packing = packing = Packing(setup, [*promotions, *white.values()], setup.squares_of("black"))
        self.in_order = scene.in_order
        self.stars = [packing.numbers[star] for star in scene.stars]
        self.solid_stars = 0 if scene.in_order else sum(1 << star for star in self.stars)
        self.men = packing.pack(white)
        self.start = self.men | (self.solid_stars or len(self.stars)) << packing.size
        self.threats: dict[int, list[PackedMove]] = defaultdict(list)
        for square in setup.squares_of("black"):
            for move in packing.moves(setup.men[square], square, capturing=True):
                self.threats[move.target].append(move)
        self._edges_alone = cache(self._unhindered_edges)
        # The squares where something may ever stand in a black man's way, and the men who can never move.
        self._shields, self._stuck = self.solid_stars, 0
        if len(white) > 1:
            self._survey()
        self.always_attacked = set(filter(self._is_exposed, self.threats))
        self.edges = cache(self._edges)
        self._captures = cache(lambda node: [edge for edge in self.edges(node) if edge.takes])
        self._tree_of_stars = lru_cache(2**20)(
            lambda left: self._tree(dict.fromkeys(bits(left), UNREACHABLE) | {next(bits(left)): 0})
        )

    def _survey(self) -> None:
        """Find the shields and the stuck men, by allowing each move once those allowed so far permit it.

        Otherwise only a search of every placement of a whole army could prove a star out of reach.
        """
        self._stuck = self.packing.occupied(self.men)
        self._shields |= self._stuck
        reached = set(bits(self.men))
        waiting = [(node, edge) for node in reached for edge in self._edges_alone(node)]
        known = None
        while known != (known := (self._shields, self._stuck)):
            trying, waiting = waiting, []
            for node, edge in trying:
                if not self._is_possible(edge):
                    waiting.append((node, edge))
                    continue
                self._shields |= 1 << edge.move.target
                self._stuck &= ~(1 << node % self.packing.area)
                if edge.node not in reached:
                    reached.add(edge.node)
                    trying += [(edge.node, each) for each in self._edges_alone(edge.node)]

    def _is_exposed(self, square: int) -> bool:
        """Whether a black man attacks the square wherever the white men stand."""
        return any(threat.is_open(self._shields & threat.clear) for threat in self.threats.get(square, ()))

    def _is_possible(self, edge: Edge) -> bool:
        target, clear, _ = edge.move
        is_barred = self._stuck and self._stuck & (clear | 1 << target)
        return not is_barred and not (target in self.threats and self._is_exposed(target))

    def _edges(self, node: int) -> list[Edge]:
        return list(filter(self._is_possible, self._edges_alone(node)))

    def _unhindered_edges(self, node: int) -> list[Edge]:
        packing = self.packing
        man, start = packing.man(node), packing.square(node)
        quiet = packing.moves(man, start, capturing=False)
        takes_as_it_moves = man.piece.rays == man.piece.capture_rays
        captures = quiet if takes_as_it_moves else packing.moves(man, start, capturing=True)
        captures = [move for move in captures if self.solid_stars >> move.target & 1]
        own_bitboard = [node - node % packing.area]
        promotes_from = packing.area - (packing.setup.width if man.piece.name == "pawn" else 0)
        return [
            Edge(move, bitboard + move.target, takes)
            for takes, moves in ((False, quiet), (True, captures))
            for move in moves
            for bitboard in (own_bitboard if move.target < promotes_from else self._promoted_bitboards)
        ]

    @cached_property
    def _promoted_bitboards(self) -> list[int]:
        return [self.packing.node(each, Square(0, 0)) for each in _USEFUL_PROMOTIONS]

    def split(self, state: int) -> tuple[int, int]:
        """The men, and the stars."""
        stars = state >> self.packing.size
        return state ^ stars << self.packing.size, stars

    def following(self, state: int, *, only_captures: bool = False) -> Iterator[int]:
        men, left = self.split(state)
        own = self.packing.occupied(men)
        stars = 0 if self.in_order else left
        for node in bits(men):
            others = own ^ 1 << node % self.packing.area
            occupied = others | stars
            for move, end, takes in self._captures(node) if only_captures else self.edges(node):
                target = 1 << move.target
                if target & others or takes != bool(target & stars) or not move.is_open(occupied):
                    continue
                if not any(threat.is_open(occupied) for threat in self.threats.get(move.target, ())):
                    now_left = self._not_visited(left, others | target) if self.in_order else left & ~target
                    yield men ^ 1 << node ^ 1 << end | now_left << self.packing.size

    def _not_visited(self, left: int, own: int) -> int:
        while left and own >> self.stars[-left] & 1:
            left -= 1
        return left

    @cached_property
    def distances(self) -> dict[int, dict[int, int]]:
        """For each star, the fewest moves to it from each node, were no man or star in the way."""
        moves = LoneMoves(bits(self.men), lambda node: {edge.node for edge in self.edges(node)})
        return {star: moves.distances_to(self._nodes_on(star)) for star in dict.fromkeys(self.stars)}

    def _nodes_on(self, square: int) -> range:
        return range(square, self.packing.size, self.packing.area)

    def nearest(self, nodes: list[int] | range, star: int) -> int:
        distances = self.distances[star]
        return min([distances.get(node, UNREACHABLE) for node in nodes])

    def bound(self, state: int) -> int:
        men, left = self.split(state)
        if not left:
            return 0
        return self._bound_in_order(men, left) if self.in_order else self._spanning_tree(men, left)

    def _spanning_tree(self, men: int, left: int) -> int:
        """The least tree that joins every star to a man. The men's tours do so too, so are no shorter."""
        nodes = list(bits(men))
        gaps = {star: self.nearest(nodes, star) for star in bits(left)}
        # A lone man leaves his square only once, and the rest of his tour joins the stars to one another.
        return min(gaps.values()) + self._tree_of_stars(left) if len(nodes) == 1 else self._tree(gaps)

    def _tree(self, gaps: dict[int, int]) -> int:
        """The length of the least spanning tree by Prim's method, given each star's distance to the root."""
        total = 0
        while gaps:
            joined = min(gaps, key=gaps.__getitem__)
            total += gaps.pop(joined)
            links = self._links[joined]
            gaps = {star: gap if gap < links[star] else links[star] for star, gap in gaps.items()}
        return total

    @cached_property
    def _links(self) -> dict[int, dict[int, int]]:
        """The moves between two stars, whichever way is shorter."""
        one_way: dict[int, dict[int, int]] = {}
        for a in self.stars:
            report("linking stars", len(one_way), len(self.stars))
            one_way[a] = {b: self.nearest(self._nodes_on(a), b) for b in self.stars}
        return {a: {b: min(one_way[a][b], one_way[b][a]) for b in self.stars} for a in self.stars}

    def _bound_in_order(self, men: int, left: int) -> int:
        nodes = list(bits(men))
        to_next = self.nearest(nodes, self.stars[-left])
        if len(nodes) == 1:
            return to_next + self._rest_of_tour[left - 1]
        vacant = set(self.stars[-left:]).difference(node % self.packing.area for node in nodes)
        soon = sum(1 << star for star in vacant.intersection(self.stars[-left:][:_STARS_AHEAD]))
        return max(to_next + len(vacant) - 1, self._spanning_tree(men, soon))

    @cached_property
    def _rest_of_tour(self) -> list[int]:
        """For each n, the moves that a lone man needs for the last n legs between stars in order."""
        legs = [self.nearest(self._nodes_on(a), b) for a, b in zip(self.stars, self.stars[1:], strict=False)]
        return list(accumulate(reversed(legs), initial=0))
