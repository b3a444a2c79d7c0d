"""A whole picture in SVG: the title, the diagrams in rows, and the legend."""

import math
import textwrap
from collections.abc import Iterable
from html import escape

from chessroute.model.printable import printable
from chessroute.render.picture import Key, Picture
from chessroute.render.svg import palette
from chessroute.render.svg.board import Drawing, draw_diagram
from chessroute.render.svg.font import FONT_FAMILY
from chessroute.render.svg.shapes import arrow, box, element, moved, text, text_width, tinted_square

_MARGIN, _GAP, _NARROWEST_TEXT = 16, 24, 440
_TITLE_SIZE, _LEGEND_SIZE, _SWATCH = 19, 14, 18
_MOST_SWATCHES, _SCALE_WIDTH = 14, 320


def picture_svg(picture: Picture) -> str:
    """The picture as an SVG document. It has no ids, so that a page may hold any number of them."""
    scale = 1 if len(picture.diagrams) == 1 else 0.62
    drawings = [draw_diagram(diagram, scale) for diagram in picture.diagrams]
    rows = [
        _beside(drawings[first : first + picture.columns])
        for first in range(0, len(drawings), picture.columns)
    ]
    room = max([_NARROWEST_TEXT, *(row.width for row in rows)])
    farthest = max((int(each.heat.max()) for each in picture.diagrams if each.heat is not None), default=-1)
    scales = [_heat_scale(farthest)] if farthest >= 0 else []
    title = [_words(picture.title, _TITLE_SIZE, room, bold=True)] if picture.title else []
    whole = _above([*title, _above(rows, _GAP), *scales, *_legend(picture.legend, room)], 8)

    width, height = math.ceil(whole.width) + 2 * _MARGIN, math.ceil(whole.height) + 2 * _MARGIN
    name = " ".join(printable(picture.title).split())
    return element(
        "svg",
        box((0, 0), width, height, fill=palette.PAPER) + moved(whole.markup, _MARGIN, _MARGIN),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family=FONT_FAMILY,
        role="img",
        aria_label=escape(name or "chess diagram"),
    )


def _beside(drawings: Iterable[Drawing], gap: float = _GAP) -> Drawing:
    markup, width, height = "", -gap, 0.0
    for drawing in drawings:
        markup += moved(drawing.markup, round(width + gap), 0)
        width, height = round(width + gap) + drawing.width, max(height, drawing.height)
    return Drawing(markup, width, height)


def _above(drawings: Iterable[Drawing], gap: float) -> Drawing:
    markup, width, height = "", 0.0, -gap
    for drawing in drawings:
        markup += moved(drawing.markup, 0, round(height + gap))
        width, height = max(width, drawing.width), round(height + gap) + drawing.height
    return Drawing(markup, width, max(height, 0))


def _words(words: str, size: float, room: float, *, bold: bool = False) -> Drawing:
    lines = textwrap.wrap(words, int(room / text_width("n", size)))
    markup = (
        text(line, (0, (index + 0.5) * 1.3 * size), size, anchor="start", bold=bold)
        for index, line in enumerate(lines)
    )
    return Drawing(
        "".join(markup), max((text_width(line, size) for line in lines), default=0), len(lines) * 1.3 * size
    )


def _legend(keys: Iterable[Key], room: float) -> list[Drawing]:
    rows: list[list[Drawing]] = []
    for mark, meaning in keys:
        middle = _SWATCH / 2
        if isinstance(mark, int):
            swatch = arrow((0, middle), (_SWATCH, middle), 4, palette.series_colour(mark))
        else:
            swatch = tinted_square(mark, (middle, middle), _SWATCH)
        entry = _beside(
            [Drawing(swatch, _SWATCH, _SWATCH), _words(meaning, _LEGEND_SIZE, room - 2 * _SWATCH)], 7
        )
        if not rows or _beside([*rows[-1], entry], 12).width > room:
            rows.append([])
        rows[-1].append(entry)
    return [_beside(row, 12) for row in rows]


def _heat_scale(farthest: int) -> Drawing:
    """One swatch for each distance, or a smooth bar with five marks where there are too many."""
    each = farthest < _MOST_SWATCHES
    swatches = farthest + 1 if each else 80
    width = _SCALE_WIDTH / max(swatches, 10)
    bar = ""
    for index in range(swatches):
        colour = palette.heat_colour(index / max(swatches - 1, 1))
        bar += box((index * width, 0), width, _SWATCH, fill=colour, shape_rendering="crispEdges")
    for moves in range(swatches) if each else (farthest * quarter // 4 for quarter in range(5)):
        x = width * (0.5 + (swatches - 1) * moves / max(farthest, 1))
        bar += text(str(moves), (x, _SWATCH + 10), _LEGEND_SIZE - 1, fill=palette.FAINT_INK)
    return _beside(
        [_words("moves", _LEGEND_SIZE, _SCALE_WIDTH), Drawing(bar, swatches * width + 12, _SWATCH + 18)], 10
    )
