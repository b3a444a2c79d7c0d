"""How does this piece get there in the fewest moves?

>>> import chessroute
>>> chessroute.distance("knight", "a1", "h8")
6
"""

from importlib import import_module

# Each name is imported on first use, so that a plain route loads neither NumPy nor python-chess.
# Type checkers read the same list from __init__.pyi.
_HOMES = {
    "Advice": "adviser.advice",
    "Board": "model.board",
    "ChessrouteError": "model.errors",
    "CitedGame": "adviser.schemes.results",
    "Claim": "explain.claims",
    "DistanceMap": "routing.distance_map",
    "EndingReport": "endings.results",
    "EngineError": "model.errors",
    "Force": "endings.results",
    "InputError": "model.errors",
    "LimitError": "model.errors",
    "NoRoute": "model.route",
    "Piece": "model.piece",
    "Reach": "positions.manoeuvre",
    "Route": "model.route",
    "Scheme": "adviser.schemes.results",
    "SchemeLesson": "coaching.results",
    "SchemeRoute": "adviser.schemes.results",
    "Solution": "puzzles.solution",
    "Square": "model.square",
    "Tally": "coaching.results",
    "advise": "api.advice",
    "all_routes": "api.routes",
    "check_route": "api.surveys",
    "collect": "api.puzzles",
    "count_routes": "api.routes",
    "describe_ending": "api.endings",
    "describe_piece": "api.surveys",
    "distance": "api.routes",
    "distance_map": "api.surveys",
    "draw": "api.drawing",
    "force": "api.endings",
    "make_puzzles": "api.puzzles",
    "pair_distances": "api.surveys",
    "reach": "api.reach",
    "read_board": "files.grids.read",
    "read_positions": "api.reading",
    "regroup": "api.puzzles",
    "review": "api.review",
    "route": "api.routes",
    "study": "api.study",
    "to_json": "api.serialize",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'chessroute' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"chessroute.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
