"""A coach's own puzzles, from a text file with one on each line: `SETUP SQUARES | NAME`."""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

from chessroute.files.text import PathLike, read_lines, source_name
from chessroute.model.board import Board, square_on
from chessroute.model.errors import ChessrouteError, InputError, LimitError, quoted
from chessroute.model.limits import MAX_PUZZLE_NAME
from chessroute.model.piece import Piece
from chessroute.model.setup import Setup, parse_setup
from chessroute.model.square import Square, parse_squares
from chessroute.notices import notify
from chessroute.puzzles.maze.rules import check_maze, count_solutions, solve_maze
from chessroute.puzzles.puzzle import Kind, Puzzle
from chessroute.puzzles.route.generator import solve_route
from chessroute.puzzles.sheets.generate import check_number
from chessroute.puzzles.solution import Solution
from chessroute.puzzles.stars.solve import collect_stars, star_scene

# A diagram may begin with #, so a comment's first word has no slash.
_COMMENT = re.compile(r"#[^/\s]*+(?!/)")
# Above the first puzzle, a line with nothing like a square or a diagram in it is a title or a header.
_SIGN_OF_A_PUZZLE = re.compile(r"[A-Za-z][0-9]|/")
_DIAGRAM = re.compile(
    r"""[^\s,;/]*+ / [^\s,;]*+
    (?:\s+ (?P<turn>[wb])\b (?:\s+ [-A-Za-z]+ \s+ (?:-|[a-h][36]) (?:\s+ [0-9]++ (?!,[0-9])){0,2})? )?""",
    re.VERBOSE,
)
# A man's word has one more letter than a square's. Past file z it may not, so a space ends the list.
_LIST_ON_A_WIDE_BOARD = re.compile(r"[^\s;]+")
_LIST = re.compile(r"(?:[A-Za-z]{2,}+[0-9]++[\s,;]*+)++")


class Reader(NamedTuple):
    kind: Kind
    board: Board
    letters: Mapping[str, Piece]
    max_states: int

    def read(self, path: PathLike, encoding: str | None = None) -> list[Puzzle]:
        puzzles: list[Puzzle] = []
        first_lines: dict[object, int] = {}
        for number, line in enumerate(read_lines(path, encoding), 1):
            # Spreadsheets quote cells, and pad rows with empty ones.
            text, _, name = (part.replace('"', " ").strip().strip(",; \t") for part in line.partition("|"))
            if not (text or name) or _COMMENT.match(text) or not (puzzles or _SIGN_OF_A_PUZZLE.search(text)):
                continue
            check_number(len(puzzles) + 1)
            place = f"line {number} of {source_name(path)}"
            if len(name) > MAX_PUZZLE_NAME:
                raise LimitError(f"{place}: the name is past the limit of {MAX_PUZZLE_NAME} characters")
            try:
                setup, squares = self._parse(text)
                first = first_lines.setdefault((str(setup), frozenset(squares)), number)
                if first != number:
                    notify(f"{place} repeats line {first}, and is left out")
                    continue
                puzzles.append(Puzzle(self.kind, self._solve(setup, squares, place), name=name))
            except ChessrouteError as error:
                raise error.about(place) from None
        if not puzzles:
            raise InputError(
                f"{source_name(path)} holds no puzzle; write one on each line, such as: Ra1 a5 e5"
            )
        return puzzles

    def _parse(self, text: str) -> tuple[Setup, list[Square]]:
        is_wide = (self.board.width or 0) > len(ascii_lowercase)
        found = _DIAGRAM.match(text) or (_LIST_ON_A_WIDE_BOARD if is_wide else _LIST).match(text)
        if found is None:
            raise InputError(
                f"{quoted(text)} does not begin with a setup, such as Nb1,qd5 or n.n/.../N.N;"
                " begin a comment with #"
            )
        if found.groupdict().get("turn") == "b":
            raise InputError("the FEN has Black to move, but in a puzzle only White moves")
        # The board is for lists alone, so that one file can hold diagrams of any sizes too.
        setup = parse_setup(found[0], None if "/" in found[0] else self.board, self.letters)
        squares = parse_squares(text[found.end() :].lstrip(",; \t"))
        return setup, [square_on(setup.board, str(square)) for square in squares]

    def _solve(self, setup: Setup, squares: list[Square], place: str) -> Solution:
        solution = (
            self._solve_maze(setup, squares, place)
            if self.kind == "maze"
            else self._solve_hunt(setup, squares)
        )
        if solution is None:
            raise InputError("the puzzle has no solution")
        if not solution.moves:
            raise InputError("the piece stands on its target already")
        return solution

    def _solve_maze(self, setup: Setup, squares: list[Square], place: str) -> Solution | None:
        if squares:
            raise InputError(f"a maze is a setup alone, but {squares[0]} follows it")
        check_maze(setup)
        if (count := count_solutions(setup)) > 1:
            notify(f"{place}: the maze has {count:,} shortest solutions, and the answers show one")
        return solve_maze(setup)

    def _solve_hunt(self, setup: Setup, squares: list[Square]) -> Solution | None:
        is_route = self.kind == "route"
        if not squares or (is_route and len(squares) > 1):
            raise InputError(
                f"the setup must be followed by {'one target square' if is_route else 'its stars'}"
            )
        scene = star_scene(setup, squares, in_order=is_route)
        if is_route and len(setup.men) == 1:
            return solve_route(setup, squares[0])
        found = collect_stars(scene, self.max_states)
        if not isinstance(found, Solution):
            raise InputError(f"the puzzle has no solution: {found.message}")
        return found
