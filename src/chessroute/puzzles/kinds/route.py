"""The rules of a route puzzle. A lone piece moves as in `route`, and one among other men as in `collect`."""

from collections.abc import Sequence

from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_STATES
from chessroute.model.piece import Piece
from chessroute.model.route import NoRoute
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.puzzles.kinds import SheetKind
from chessroute.puzzles.route.generator import RouteGenerator, solve_route
from chessroute.puzzles.solution import Scene, Solution
from chessroute.puzzles.stars.solve import collect_stars, star_scene


class RouteKind(SheetKind):
    name, title = "route", "Find the way"
    generator = RouteGenerator

    def accepts(self, piece: Piece) -> bool:
        return bool(piece.rays)  # One that only captures has nothing to take here.

    def promotes(self, setup: Setup) -> bool:
        return len(setup.men) > 1

    def scene(self, setup: Setup, squares: Sequence[Square]) -> Scene:
        if len(squares) != 1:
            raise InputError("the setup must be followed by one target square")
        return star_scene(setup, squares, in_order=True)

    def solve(self, scene: Scene, max_states: int = MAX_STATES) -> Solution | NoRoute:
        is_alone = len(scene.setup.men) == 1
        return solve_route(scene.setup, scene.stars[0]) if is_alone else collect_stars(scene, max_states)


KIND = RouteKind()
