"""The contenders. Each starts from a NumPy mask. A map is distances as `[y, x]`, with -1 for none."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

import chessroute


def steps_of(piece):
    return [(ray.dx, ray.dy) for ray in chessroute.Piece.parse(piece).rays]


def ours(piece, mask, start):
    return chessroute.distance_map(piece, start, board=chessroute.Board.from_mask(mask)).array


@cache
def cpp_library(name):
    with tempfile.TemporaryDirectory() as folder:
        library, source = Path(folder, f"{name}.so"), Path(__file__).with_name(f"{name}.cpp")
        subprocess.run(["g++", "-O2", "-shared", "-fPIC", "-o", library, source], check=True)
        return ctypes.CDLL(str(library))


def cpp(piece, mask, start):
    steps = np.array(steps_of(piece), np.intc)
    rides = ctypes.c_bool(chessroute.Piece.parse(piece).rays[0].reach > 1)
    distances = np.empty(mask.shape, np.int32)
    height, width = mask.shape
    cpp_library("textbook").distance_map(
        mask.ctypes, width, height, steps.ctypes, len(steps), rides, *start, distances.ctypes
    )
    return distances


def tcod(piece, mask, start):
    from tcod import path

    distances = path.maxarray(mask.shape, np.int32)
    distances[start[::-1]] = 0
    reach = max(max(map(abs, step)) for step in steps_of(piece))
    edges = np.zeros((2 * reach + 1, 2 * reach + 1), np.int8)
    for dx, dy in steps_of(piece):
        edges[reach + dy, reach + dx] = 1
    path.dijkstra2d(distances, (~mask).view(np.int8), edge_map=edges, out=distances)
    distances[distances == np.iinfo(np.int32).max] = -1
    return distances


def route_finders(piece, cut_corners, mask):
    """Each peer that can move as this king or wazir does, set up, as a function from pairs to their moves."""
    import pyastar2d
    from tcod import path
    from w9_pathfinding import envs, pf

    def counting(find):
        return lambda pairs: [len(find(*ends)) - 1 for ends in pairs]

    is_king, rules = piece == "king", envs.DiagonalMovement
    rule = rules.never if not is_king else rules.always if cut_corners else rules.only_when_no_obstacle
    costs = np.where(mask, -1.0, 1.0).tolist()
    grid = envs.Grid(costs, diagonal_movement=rule, diagonal_movement_cost_multiplier=1)
    finders = {f"w9 `{kind.__name__}`": counting(kind(grid).find_path) for kind in (pf.AStar, pf.BiAStar)}
    if cut_corners:
        # These two index a square as the mask does, so they get it transposed.
        weights = np.where(mask, np.inf, 1).astype(np.float32).T.copy()
        finders["pyastar2d"] = counting(lambda *ends: pyastar2d.astar_path(weights, *ends, is_king))
        astar = path.AStar((~mask).view(np.int8).T.copy(), diagonal=int(is_king))
        finders["tcod"] = lambda pairs: [len(astar.get_path(*start, *target)) for start, target in pairs]
    return finders


def _edges(piece, mask):
    """Each leap between two open squares, as two arrays of flat indices."""
    height, width = mask.shape
    ys, xs = np.nonzero(~mask)
    for dx, dy in steps_of(piece):
        inside = (xs + dx >= 0) & (xs + dx < width) & (ys + dy >= 0) & (ys + dy < height)
        tails = (ys * width + xs)[inside]
        heads = tails + dy * width + dx
        is_open = ~mask.ravel()[heads]
        yield np.stack([tails[is_open], heads[is_open]]).astype(np.int32)


def scipy(piece, mask, start):
    from scipy.sparse import csgraph, csr_array

    tails, heads = np.concatenate(list(_edges(piece, mask)), axis=1)
    graph = csr_array((np.ones(len(tails)), (tails, heads)), shape=(mask.size, mask.size))
    distances = csgraph.dijkstra(graph, indices=start[1] * mask.shape[1] + start[0], unweighted=True)
    return np.where(np.isinf(distances), -1, distances).astype(np.int32).reshape(mask.shape)


def networkx(piece, mask, start):
    import networkx as nx

    graph = nx.Graph(np.concatenate(list(_edges(piece, mask)), axis=1).T.tolist())
    found = nx.single_source_shortest_path_length(graph, start[1] * mask.shape[1] + start[0])
    distances = np.full(mask.size, -1, np.int32)
    distances[list(found)] = list(found.values())
    return distances.reshape(mask.shape)
