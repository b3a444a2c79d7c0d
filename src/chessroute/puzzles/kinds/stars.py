"""The rules of a star puzzle, which are those of `collect`."""

from collections.abc import Sequence

from chessroute.model.errors import InputError
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.puzzles.kinds import SheetKind
from chessroute.puzzles.solution import Scene
from chessroute.puzzles.stars.generator import StarGenerator
from chessroute.puzzles.stars.solve import collect_stars, star_scene


class StarsKind(SheetKind):
    name, title = "stars", "Take the stars"
    generator, solve = StarGenerator, staticmethod(collect_stars)

    def scene(self, setup: Setup, squares: Sequence[Square]) -> Scene:
        if not squares:
            raise InputError("the setup must be followed by its stars")
        return star_scene(setup, squares)


KIND = StarsKind()
