"""Cheapest routes and maps beside other pathfinders, and counts on boards beyond a search."""

from functools import partial

import numpy as np
import pyastar2d
from tcod import path
from w9_pathfinding import envs, pf

import chessroute
from benchmarks.harness import compare, duration, heading, race, row, wants_quick_run

PRIME = 10**9 + 7


def our_map(piece, costs):
    return chessroute.distance_map(piece, (0, 0), board=chessroute.Board.from_costs(costs)).array


def tcod_map(costs, cardinal, diagonal):
    distances = path.maxarray(costs.shape, np.int32)
    distances[0, 0] = 0
    return path.dijkstra2d(distances, costs, cardinal, diagonal, out=distances)


def our_routes(board, pairs):
    return [chessroute.route("king", *pair, board=board).cost for pair in pairs]


def pyastar_routes(costs, pairs):
    found = (pyastar2d.astar_path(costs, start[::-1], end[::-1], allow_diagonal=True) for start, end in pairs)
    return [int(costs[stops[1:, 0], stops[1:, 1]].sum()) for stops in found]


def w9_routes(grid, finder, pairs):
    return [int(grid.calculate_cost(finder.find_path(*pair))) for pair in pairs]


def searches(side, rounds):
    rng = np.random.default_rng(27)
    costs = rng.integers(1, 10, (side, side), np.int32)
    heading(f"{side}², costs 1 to 9", "chessroute", "peer", "peer's time", "peer ÷ chessroute")
    for piece, weights in (("king", (1, 1)), ("wazir@5+ferz@7", (5, 7))):
        theirs = partial(tcod_map, costs, *weights)
        compare(f"{piece} map", partial(our_map, piece, costs), "tcod's `dijkstra2d`", theirs, rounds=rounds)

    board, floats = chessroute.Board.from_costs(costs), costs.astype(np.float32)
    grid = envs.Grid(costs.tolist(), diagonal_movement=envs.DiagonalMovement.always)
    squares = [tuple(each) for each in rng.integers(0, side - 10, (20, 2)).tolist()]
    questions = {
        "king route, corner to corner": [((0, 0), (side - 1, side - 1))],
        "10 king routes between random squares": list(zip(squares[:10], squares[10:], strict=True)),
        "20 king routes of ten files": [((x, y), (x + 10, y + 4)) for x, y in squares],
    }
    for case, pairs in questions.items():
        ours = partial(our_routes, board, pairs)
        compare(case, ours, "pyastar2d", partial(pyastar_routes, floats, pairs), rounds=rounds)
        compare(case, ours, "w9-pathfinding", partial(w9_routes, grid, pf.AStar(grid), pairs), rounds=rounds)


def counts(moves):
    heading("count modulo 10⁹ + 7", "moves", "time")
    strip = chessroute.Board(1000, 1000 * moves)
    for piece, board, target in [
        ("knight", "infinite", (2 * moves - 3, 4)),
        ("zebra", "infinite", (3 * moves - 40, 7)),
        ("king", "infinite", (moves, 0)),
        ("squirrel", "infinite", (2 * moves - 1, 1)),
        ("king", strip, (700, strip.height - 1)),
        ("bishop", strip, (701, strip.height - 1)),
    ]:
        ask = partial(chessroute.route, piece, (0, 0), target, board=board, mod=PRIME)
        (seconds,), (found,) = race(ask, rounds=1)
        row(f"{piece}, {board}", f"{found.moves:,}", duration(seconds))


if __name__ == "__main__":
    is_quick = wants_quick_run(__doc__)
    searches(*((100, 1) if is_quick else (1000, 5)))
    counts(1000 if is_quick else 10**6)
