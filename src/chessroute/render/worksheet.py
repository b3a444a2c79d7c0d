"""A worksheet as one HTML page that needs no other file, laid out for A4 and Letter alike."""

import re
from collections.abc import Sequence
from html import escape
from math import ceil

from chessroute.puzzles.puzzle import Puzzle, Worksheet
from chessroute.render.picture import Diagram
from chessroute.render.results.solutions import answer_diagram, scene_diagram
from chessroute.render.svg.board import draw_diagram
from chessroute.render.svg.shapes import element

_PUZZLES_A_PAGE, _ANSWERS_A_PAGE = 6, 12
_MOST_BLANKS, _MOST_BLANKS_DOWN = 36, 12
_SCALE = 0.6
# Figurines read the same in every language.
_FIGURINES = dict(zip("KQRBNP", "♔♕♖♗♘♙", strict=True))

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
figure > svg { width: 100%; height: 100% }
aside { display: flex; flex-direction: column; align-items: start; width: 19mm }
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
footer { display: flex; justify-content: space-between; font-size: 7.5pt; color: #444 }
@media screen {
  body { background: #d8d8d8 }
  .page { box-sizing: content-box; margin: 8mm auto; padding: 11mm; background: #fff }
}
"""


def worksheet_html(sheet: Worksheet) -> str:
    """Six puzzles to a page, and then the answers on pages of their own."""
    puzzles = [_puzzle(number, puzzle) for number, puzzle in enumerate(sheet, 1)]
    answers = [_answer(number, puzzle) for number, puzzle in enumerate(sheet, 1)]
    heading = (
        f'<header dir="auto"><h1>{_text(sheet.title)}</h1><span class="pupil">✎</span></header>'
        f'<p class="rules" dir="auto">{_text(sheet.instructions)}</p>'
    )
    answers_heading = f'<header dir="auto"><h1>{_text(sheet.answers_title)}</h1>{_text(sheet.title)}</header>'
    pages = [("puzzles", heading, figures) for figures in _in_pages(puzzles, _PUZZLES_A_PAGE)]
    pages += [("answers", answers_heading, figures) for figures in _in_pages(answers, _ANSWERS_A_PAGE)]
    source = "chessroute" if sheet.seed is None else f"chessroute · seed {sheet.seed}"
    body = "\n".join(
        f'<section class="page {kind}">{top}\n<main>\n{figures}\n</main>'
        f"<footer><span>{source}</span><span>{number} / {len(pages)}</span></footer></section>"
        for number, (kind, top, figures) in enumerate(pages, 1)
    )
    return (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        "<!-- The chess pieces are drawn by Colin M. L. Burnett. -->\n"
        f"<title>{_text(sheet.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def _text(words: str) -> str:
    """Control codes go, but not the joiners and direction marks that many scripts need."""
    return escape(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", words))


def _in_pages(figures: Sequence[str], size: int) -> list[str]:
    return ["\n".join(figures[first : first + size]) for first in range(0, len(figures), size)]


def _figure(number: int, diagram: Diagram, aside: str, caption: str) -> str:
    """The board is drawn small and then enlarged, which keeps its coordinates large enough to read."""
    markup, width, height = draw_diagram(diagram, _SCALE)
    svg = element("svg", markup, viewBox=f"0 -1 {width + 3:g} {height + 1:g}", preserveAspectRatio="xMinYMin")
    below = f'<figcaption dir="auto">{caption}</figcaption>'
    return f"<figure><aside><b>{number}</b>{aside}</aside>{svg}{below}</figure>"


def _puzzle(number: int, puzzle: Puzzle) -> str:
    """Par is a ringed number, with a blank for each move below it, so that no word needs translating."""
    blanks = min(puzzle.par, _MOST_BLANKS)
    down = ceil(blanks / ceil(blanks / _MOST_BLANKS_DOWN))
    aside = (
        f'<span class="par">{puzzle.par}</span>'
        f'<span class="blanks" style="--down: {down}">{"<i></i>" * blanks}</span>'
    )
    notes = [puzzle.name, *(f"{letter} = {name}" for letter, name in puzzle.define.items())]
    return _figure(number, scene_diagram(puzzle.scene), aside, _text(" · ".join(filter(None, notes))))


def _answer(number: int, puzzle: Puzzle) -> str:
    figurines = {letter: sign for letter, sign in _FIGURINES.items() if letter not in puzzle.define}
    line = re.sub("(?=[–×])", "<wbr>", _text(puzzle.answer.translate(str.maketrans(figurines))))
    return _figure(number, answer_diagram(puzzle.solution), "", line)
