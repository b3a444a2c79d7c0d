"""A worksheet as one HTML page that needs no other file, laid out for A4 and Letter alike."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from math import ceil

from chessroute.model.printable import without_control_codes
from chessroute.puzzles.kind import kind_named
from chessroute.puzzles.puzzle import Puzzle, Worksheet
from chessroute.puzzles.solution import SolutionMove
from chessroute.render.html import PIECES_CREDIT, html_page
from chessroute.render.picture import Diagram
from chessroute.render.results.solutions import answer_diagram, move_diagrams, scene_diagram
from chessroute.render.svg.board import PRINT_SCALE, draw_diagram, printed_diagram

_PUZZLES_A_PAGE, _ANSWERS_A_PAGE = 6, 12
_BLANKS_DOWN, _MOST_BLANKS = 12, 60
"""In a column, and in all, beside a puzzle that shares its page. A longer answer goes on other paper."""
_MOST_LONE_BLANKS = 120
_PAGE_SHAPE = 186 / 215
"""The width over the height of the room for an answer's diagrams."""
# Figurines read the same in every language. The last sign keeps a phone from drawing the pawn as an emoji.
_FIGURINES = {"white": "♔♕♖♗♘♙", "black": [*"♚♛♜♝♞", "♟\ufe0e"]}

# A page is as wide as A4 allows and as tall as Letter does. The diagrams take what the words leave.
_STYLE = """
@page { margin: 11mm }
* { box-sizing: border-box; margin: 0 }
body { color: #000; font: 11pt/1.3 "Source Sans Pro", system-ui, Helvetica, Arial, sans-serif }
.page { display: flex; flex-direction: column; gap: 2mm; width: 186mm; height: 255mm; margin: auto }
.page + .page { break-before: page }
header { display: flex; align-items: baseline; justify-content: space-between; gap: 8mm }
h1 { font-size: 17pt; overflow-wrap: anywhere }
.pupil { flex: 0 0 60mm; border-bottom: 0.3mm solid }
.rules { margin-bottom: 1mm; font-size: 10pt; white-space: pre-line; overflow-wrap: anywhere }
main { flex: 1; min-height: 0; display: grid; gap: 4mm 6mm;
  grid-template: repeat(3, minmax(0, 1fr)) / repeat(2, minmax(0, 1fr)) }
figure { display: grid; gap: 0 2mm; grid-template: minmax(0, 1fr) auto / auto minmax(0, 1fr) }
figure svg[viewBox] { width: 100%; height: 100% }
aside { display: flex; flex-direction: column; align-items: start;
  width: max(19mm, var(--across) * 6.5mm) }
aside b { font-size: 16pt; line-height: 1.1 }
.par { min-width: 9mm; margin: 1mm 0; border: 0.3mm solid; border-radius: 4mm; text-align: center }
.blanks { flex: 1; min-height: 0; align-self: stretch; display: grid; grid-auto-flow: column; gap: 0 1.5mm;
  grid-template-rows: repeat(var(--down), minmax(0, 9mm)); grid-auto-columns: 1fr; margin-bottom: 5mm }
.blanks i { border-bottom: 0.2mm solid }
figcaption { grid-column: 1 / -1; text-align: center; font-size: 10pt; overflow-wrap: anywhere }
.answers main { gap: 3mm 4mm; grid-template: repeat(4, minmax(0, 1fr)) / repeat(3, minmax(0, 1fr)) }
.answers aside { width: 7mm }
.answers aside b { font-size: 12pt }
.answers figcaption { min-height: 2.6em; font-size: 9pt }
.lone main { grid-template: minmax(0, 1fr) / minmax(0, 1fr) }
.lone.puzzles figure { grid-template: minmax(0, 125mm) auto minmax(0, 1fr) / minmax(0, 1fr); gap: 2mm }
.lone.puzzles aside { order: 1; width: auto }
.lone aside b { display: none }
.lone .blanks { grid-auto-flow: row; grid-template: none / repeat(8, 1fr); grid-auto-rows: minmax(0, 12mm);
  gap: 0 3mm; counter-reset: move }
.lone .blanks i { align-content: end; font: 7pt system-ui, sans-serif; counter-increment: move }
.lone .blanks i::before { content: counter(move) }
.lone.answers figure { grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); gap: 3mm }
.lone.answers figcaption { font-size: 11pt }
.moves { display: grid; gap: 2mm; grid-template-columns: repeat(var(--across), minmax(0, 1fr));
  grid-auto-rows: minmax(0, 1fr) }
footer { display: flex; justify-content: space-between; font-size: 7.5pt; color: #444 }
@media screen {
  body { background: #d8d8d8 }
  .page { box-sizing: content-box; margin: 8mm auto; padding: 11mm; background: #fff }
}
"""


def worksheet_html(sheet: Worksheet) -> str:
    """Six puzzles to a page, and then the answers on pages of their own. A lone puzzle fills its page."""
    is_lone = len(sheet) == 1
    puzzles = [_puzzle(number, puzzle, is_lone=is_lone) for number, puzzle in enumerate(sheet, 1)]
    answers = [_answer_by_moves(each) if is_lone else _answer(n, each) for n, each in enumerate(sheet, 1)]
    heading = (
        f'<header dir="auto"><h1>{_text(sheet.title)}</h1><span class="pupil">✎</span></header>'
        f'<p class="rules" dir="auto">{_text(sheet.instructions)}</p>'
    )
    answers_heading = f'<header dir="auto"><h1>{_text(sheet.answers_title)}</h1>{_text(sheet.title)}</header>'
    pages = [("puzzles", heading, figures) for figures in _in_pages(puzzles, _PUZZLES_A_PAGE)]
    pages += [("answers", answers_heading, figures) for figures in _in_pages(answers, _ANSWERS_A_PAGE)]
    source = "chessroute" if sheet.seed is None else f"chessroute · seed {sheet.seed}"
    body = "\n".join(
        f'<section class="page {kind}{" lone" * is_lone}">{top}\n<main>\n{figures}\n</main>'
        f"<footer><span>{source}</span><span>{number} / {len(pages)}</span></footer></section>"
        for number, (kind, top, figures) in enumerate(pages, 1)
    )
    return html_page(_text(sheet.title), _STYLE, body, head=PIECES_CREDIT, language=None)


def _text(words: str) -> str:
    return escape(without_control_codes(words))


def _in_pages(figures: Sequence[str], size: int) -> list[str]:
    return ["\n".join(figures[first : first + size]) for first in range(0, len(figures), size)]


def _svg(diagram: Diagram, align: str = "xMinYMin") -> str:
    return printed_diagram(diagram, preserveAspectRatio=align)


def _figure(content: str, caption: str) -> str:
    return f'<figure>{content}<figcaption dir="auto">{caption}</figcaption></figure>'


def _puzzle(number: int, puzzle: Puzzle, *, is_lone: bool) -> str:
    """A puzzle's figure. Par is a ringed number above a blank for each move, so no word needs translating."""
    blanks = "<i></i>" * puzzle.par if puzzle.par <= (_MOST_LONE_BLANKS if is_lone else _MOST_BLANKS) else ""
    across = ceil(puzzle.par / _BLANKS_DOWN) if blanks else 1
    aside = (
        f'<aside style="--across: {across}"><b>{number}</b><span class="par">{puzzle.par}</span>'
        f'<span class="blanks" style="--down: {ceil(puzzle.par / across)}">{blanks}</span></aside>'
    )
    notes = [puzzle.name, *(f"{letter} = {name}" for letter, name in puzzle.define.items())]
    board = _svg(scene_diagram(puzzle.scene), "xMidYMin" if is_lone else "xMinYMin")
    return _figure(aside + board, _text(" · ".join(filter(None, notes))))


def _answer(number: int, puzzle: Puzzle) -> str:
    return _figure(f"<aside><b>{number}</b></aside>{_svg(answer_diagram(puzzle.solution))}", _line(puzzle))


def _answer_by_moves(puzzle: Puzzle) -> str:
    """A diagram for each move, in as many columns as lets them be largest."""
    *moves, end = move_diagrams(puzzle.solution)
    # Each keeps only its number, so that all have one size and no word needs translating.
    diagrams = [
        *(replace(each, caption=each.caption.split()[0]) for each in moves),
        replace(end, caption="✓"),
    ]
    _, width, height = draw_diagram(diagrams[0], PRINT_SCALE)

    def enlargement(columns: int) -> float:
        return min(_PAGE_SHAPE / (columns * width), 1 / (ceil(len(diagrams) / columns) * height))

    across = max(range(1, len(diagrams) + 1), key=enlargement)
    grid = "".join(_svg(each, "xMidYMin") for each in diagrams)
    return _figure(f'<div class="moves" style="--across: {across}">{grid}</div>', _line(puzzle))


def _line(puzzle: Puzzle) -> str:
    """The answer, with each man as a figurine of his colour."""

    def with_figurines(move: SolutionMove) -> str:
        signs = zip("KQRBNP", _FIGURINES[move.steps[0].color], strict=True)
        return str(move).translate(
            {ord(letter): sign for letter, sign in signs if letter not in puzzle.define}
        )

    line = ", ".join(map(with_figurines, puzzle.solution.by_move(joined=True)))
    return re.sub("(?=[–×])", "<wbr>", _text(line + kind_named(puzzle.kind).answer_ending))
