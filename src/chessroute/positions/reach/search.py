"""The shortest lines of one man in a position: to a goal, or to every square."""

import heapq
from collections.abc import Callable, Collection
from typing import NamedTuple, TypeAlias, TypeVar

import chess

from chessroute.graph import UNREACHABLE
from chessroute.model.errors import LimitError
from chessroute.model.messages import Option, Remedy
from chessroute.positions.goals import Goal, is_met
from chessroute.positions.journey import Journey, Rules, State, Stop
from chessroute.positions.reach.bounds import Bound, Roads
from chessroute.progress import report

MoveList: TypeAlias = tuple[chess.Move, ...]
"""Moves of one side in a row. The last is the traveller's."""

_Edge: TypeAlias = tuple[State, chess.Move, State]
_Flaws: TypeAlias = tuple[int, int, int, int]
_Key = TypeVar("_Key")
_DEFAULT_RULES = Rules()
_STATES_BETWEEN_REPORTS = 512


class LineCount(NamedTuple):
    """The length of the shortest lines, and their number."""

    moves: int
    lines: int


def shortest_line(
    board: chess.Board,
    start: chess.Square,
    goal: Goal,
    rules: Rules = _DEFAULT_RULES,
    max_moves: int = UNREACHABLE - 1,
) -> MoveList | None:
    """The best of the shortest lines for the man on `start`: the one with the fewest warnings."""
    if start == goal:
        return ()
    search = _search_for(goal, Journey(board, start, rules), max_moves)
    return search.best_line(goal) if search.arrivals else None


def count_shortest_lines(
    board: chess.Board,
    start: chess.Square,
    goal: Goal,
    rules: Rules = _DEFAULT_RULES,
    max_moves: int = UNREACHABLE - 1,
) -> LineCount | None:
    """How long the shortest lines are, and how many there are, as distinct lists of moves."""
    if start == goal:
        return LineCount(0, 1)
    search = _search_for(goal, Journey(board, start, rules), max_moves)
    return search.line_count(goal) if search.arrivals else None


def lines_from(
    board: chess.Board, start: chess.Square, rules: Rules = _DEFAULT_RULES, max_moves: int = UNREACHABLE - 1
) -> dict[chess.Square, MoveList]:
    """`shortest_line` for every other square that the man can reach, soonest first."""
    journey = Journey(board, start, rules)
    roads = Roads(journey)
    targets = {square for stops in roads.stops.values() for square in chess.scan_forward(stops)} - {start}
    if rules.captures:  # Captures multiply the states, so it pays to know which squares not to wait for.
        targets = {square for square in targets if Bound(journey, roads, square)(journey.first) < UNREACHABLE}
    search = _Search(journey, lambda state: 1, lambda stop: stop[1])
    search.run(targets, max_moves)
    reached = sorted((moves, square) for square, (moves, _) in search.arrivals.items())
    return {square: search.best_line(square) for _, square in reached if isinstance(square, int)}


def _search_for(goal: Goal, journey: Journey, max_moves: int) -> "_Search":
    def goal_met(stop: Stop) -> Goal | None:
        state, square, _, passed = stop
        if isinstance(goal, int):
            return square
        if goal != "fork" and journey.stop_kind(stop) != "check":
            return None
        return goal if is_met(goal, journey.board(state, not journey.color, passed), square) else None

    search = _Search(journey, Bound(journey, Roads(journey), goal), goal_met)
    search.run({goal}, max_moves)
    return search


class _Search:
    """A* that keeps every shortest way into each state, so that lines can be counted and compared."""

    def __init__(
        self, journey: Journey, bound: Callable[[State], int], goal_met: Callable[[Stop], Goal | None]
    ) -> None:
        self._journey, self._bound, self._goal_met = journey, bound, goal_met
        self._ways: dict[State, tuple[int, list[_Edge]]] = {journey.first: (0, [])}
        self._queue = [(bound(journey.first), 0, 0, journey.first)]
        self._best: dict[State, tuple[_Flaws, MoveList]] = {journey.first: ((0, 0, 0, 0), ())}
        self._counts = {journey.first: 1}
        self.arrivals: dict[Goal, tuple[int, list[_Edge]]] = {}

    def run(self, goals: Collection[Goal], max_moves: int) -> None:
        expanded = 0
        while goals and self._queue and self._queue[0][0] <= max_moves:
            _, moves, _, state = heapq.heappop(self._queue)
            if moves > self._ways[state][0]:
                continue
            self._expand(state, moves + 1, goals, max_moves)
            if len(self.arrivals) == len(goals):
                max_moves = max(moves for moves, _ in self.arrivals.values())
            if len(self._ways) > (limit := self._journey.rules.max_states):
                raise LimitError(
                    f"the search is past the limit of {limit:,} states",
                    Remedy("{} raises it", Option("max_states")),
                )
            expanded += 1
            if expanded % _STATES_BETWEEN_REPORTS == 0:
                report("positions searched", len(self._ways))

    def _expand(self, state: State, moves: int, goals: Collection[Goal], max_moves: int) -> None:
        journey, ways = self._journey, self._ways
        for move, stop, may_go_on in journey.steps(state):
            after = stop[0]
            if move.from_square == state[2] and (goal := self._goal_met(stop)) in goals:
                assert goal is not None
                if _is_timely(self.arrivals.get(goal), moves) and journey.stop_kind(stop) != "unsafe":
                    _add_way(self.arrivals, goal, moves, (state, move, after))
            if not may_go_on or not _is_timely(ways.get(after), moves):
                continue
            least = moves + self._bound(after)
            if least > max_moves or journey.stop_kind(stop) != "quiet":
                continue
            if _add_way(ways, after, moves, (state, move, after)):
                heapq.heappush(self._queue, (least, moves, len(ways), after))

    def line_count(self, goal: Goal) -> LineCount:
        moves, edges = self.arrivals[goal]
        return LineCount(moves, self._count(edges))

    def _count(self, edges: list[_Edge]) -> int:
        for before, _, _ in edges:
            if before not in self._counts:
                self._counts[before] = self._count(self._ways[before][1])
        return sum(self._counts[before] for before, _, _ in edges)

    def best_line(self, goal: Goal) -> MoveList:
        return self._best_of(self.arrivals[goal][1])[1]

    def _best_of(self, edges: list[_Edge]) -> tuple[_Flaws, MoveList]:
        return min(map(self._best_through, edges), key=lambda option: option[0])

    def _best_through(self, edge: _Edge) -> tuple[_Flaws, MoveList]:
        """Fewest warnings first; then fewest helpers' moves, made early; then the least ground covered."""
        before, move, after = edge
        if before not in self._best:
            self._best[before] = self._best_of(self._ways[before][1])
        (warnings, aside, delay, ground), line = self._best[before]
        if move.from_square != before[2]:
            aside, delay = aside + 1, delay + len(line)
        warnings += self._journey.newly_loose(before, move, after).bit_count()
        ground += chess.square_distance(move.from_square, move.to_square)
        return (warnings, aside, delay, ground), (*line, move)


def _is_timely(known: tuple[int, list[_Edge]] | None, moves: int) -> bool:
    return known is None or moves <= known[0]


def _add_way(ways: dict[_Key, tuple[int, list[_Edge]]], key: _Key, moves: int, edge: _Edge) -> bool:
    """Record a way that is no longer than those known. True if it is the first of its length."""
    if key in ways and ways[key][0] == moves:
        ways[key][1].append(edge)
        return False
    ways[key] = (moves, [edge])
    return True
