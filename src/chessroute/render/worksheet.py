"""A worksheet as one HTML page that needs no other file, laid out for A4 and Letter alike."""

import re
from dataclasses import replace
from math import ceil

from chessroute.puzzles.puzzle import Puzzle, Worksheet
from chessroute.puzzles.solution import SolutionMove
from chessroute.puzzles.tasks import TASKS
from chessroute.render.html import html_page
from chessroute.render.picture import Diagram
from chessroute.render.results.solutions import answer_diagram, move_diagrams, scene_diagram
from chessroute.render.svg.board import PRINT_SCALE, draw_diagram

_PAGE_SHAPE = 186 / 215
"""The width over the height of the room for an answer's diagrams."""
# Figurines read the same in every language. The last sign keeps a phone from drawing the pawn as an emoji.
_FIGURINES = {"white": "♔♕♖♗♘♙", "black": [*"♚♛♜♝♞", "♟\ufe0e"]}


def worksheet_html(sheet: Worksheet) -> str:
    """Six puzzles to a page, and then the answers on pages of their own. A lone puzzle fills its page."""
    drawers = {"scene_diagram": scene_diagram, "answer_diagram": answer_diagram, "by_moves": _by_moves}
    return html_page("worksheet", title=sheet.title, sheet=sheet, answer_line=_line, **drawers)


def _by_moves(puzzle: Puzzle) -> tuple[list[Diagram], int]:
    """A diagram for each move, and the number of columns that lets them be largest."""
    *moves, end = move_diagrams(puzzle.solution)
    # Each keeps only its number, so that all have one size and no word needs translating.
    diagrams = [
        *(replace(each, caption=each.caption.split()[0]) for each in moves),
        replace(end, caption="✓"),
    ]
    _, width, height = draw_diagram(diagrams[0], PRINT_SCALE)

    def enlargement(columns: int) -> float:
        return min(_PAGE_SHAPE / (columns * width), 1 / (ceil(len(diagrams) / columns) * height))

    return diagrams, max(range(1, len(diagrams) + 1), key=enlargement)


def _line(puzzle: Puzzle) -> list[str]:
    """The answer, with each man as a figurine of his colour, in the parts at which a line may break."""

    def with_figurines(move: SolutionMove) -> str:
        signs = zip("KQRBNP", _FIGURINES[move.steps[0].color], strict=True)
        return str(move).translate(
            {ord(letter): sign for letter, sign in signs if letter not in puzzle.define}
        )

    line = ", ".join(map(with_figurines, puzzle.solution.by_move(joined=True)))
    return re.split("(?=[–×])", line + TASKS[puzzle.kind].answer_ending)
