"""SVG elements: the few shapes that pictures are made of."""

import math
import re
from collections.abc import Iterable
from html import escape

from chessroute.model.piece_names import ORTHODOX_LETTERS
from chessroute.model.printable import printable
from chessroute.render.picture import Man, Tint
from chessroute.render.svg.palette import INK, PAPER, STAR, TINTS

Point = tuple[float, float]

_ART_SIZE = 45
_TINT_OPACITY = {"reach": 0.45, "target": 0.65, "unsafe": 0.3}


def element(tag: str, content: str = "", **attributes: float | str) -> str:
    """One element, whose `content` is markup already. An underscore in an attribute stands for a dash."""
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in corners)


def moved(content: str, x: float, y: float) -> str:
    return element("g", content, transform=f"translate({points([(x, y)])})")


def text_width(words: str, size: float) -> float:
    """About how wide the words are. Fonts cannot be measured here, so it errs on the wide side."""
    return 0.54 * size * len(words)


def text(
    words: str, at: Point, size: float, *, anchor: str = "middle", fill: str = INK, bold: bool = False
) -> str:
    """Text whose digits are centred on `at` from top to bottom."""
    content, (x, y) = escape(printable(words)), at
    weight = {"font_weight": "bold"} if bold else {}
    return element(
        "text", content, x=x, y=y + 0.33 * size, font_size=size, text_anchor=anchor, fill=fill, **weight
    )


def box(at: Point, width: float, height: float, **style: float | str) -> str:
    return element("rect", "", x=at[0], y=at[1], width=width, height=height, **style)


def tinted_square(tint: Tint, centre: Point, size: float) -> str:
    """A marked square. The target has a frame and an unsafe one a cross, so neither depends on colour."""
    x, y = centre

    def square(side: float, **style: float | str) -> str:
        return box((x - side / 2, y - side / 2), side, side, **style)

    shape = square(size, fill=TINTS[tint], fill_opacity=_TINT_OPACITY[tint])
    if tint == "target":
        return shape + square(size * 0.92, fill="none", stroke="#17692f", stroke_width=size * 0.08)
    if tint == "unsafe":
        arm = size * 0.13
        cross = "".join(f"M{points([(x - side, y - arm), (x + side, y + arm)])}" for side in (arm, -arm))
        return shape + element(
            "path", d=cross, stroke="#8f1d21", stroke_width=size * 0.045, stroke_linecap="round"
        )
    return shape


def arrow(start: Point, end: Point, width: float, colour: str, *, gaps: tuple[float, float] = (0, 0)) -> str:
    """One polygon. `gaps` are left clear at the two ends, as far as the arrow's length allows."""
    length = math.dist(start, end)
    if not length:
        return ""
    squeeze = min(1, 0.62 * length / (sum(gaps) or 1))
    tail, tip = gaps[0] * squeeze, length - gaps[1] * squeeze
    neck, barb = max(tip - 2.8 * width, tail), 1.55 * width
    outline = [(tail, width / 2), (neck, width / 2), (neck, barb), (tip, 0)]
    outline += [(along, -across) for along, across in reversed(outline[:-1])]
    cos, sin = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    corners = ((start[0] + a * cos - b * sin, start[1] + a * sin + b * cos) for a, b in outline)
    return element("polygon", points=points(corners), fill=colour, fill_opacity=0.85)


def badge(label: str, centre: Point, radius: float, colour: str) -> str:
    disc = element(
        "circle", cx=centre[0], cy=centre[1], r=radius, fill=PAPER, stroke=colour, stroke_width=radius / 8
    )
    return disc + text(label, centre, radius * min(1.35, 3.1 / max(len(label), 1)), bold=True)


def star(centre: Point, size: float) -> str:
    (x, y), corners = centre, []
    for index in range(10):
        radius, angle = (0.17 if index % 2 else 0.38) * size, index * math.pi / 5
        corners.append((x + radius * math.sin(angle), y + 0.03 * size - radius * math.cos(angle)))
    return element(
        "polygon",
        points=points(corners),
        fill=STAR,
        stroke=INK,
        stroke_width=size / 32,
        stroke_linejoin="round",
    )


def man_shape(man: Man, centre: Point, size: float) -> str:
    x, y = centre
    if man.piece not in ORTHODOX_LETTERS.values():
        face, ink = (PAPER, INK) if man.color == "white" else (INK, PAPER)
        disc = element("circle", cx=x, cy=y, r=size * 0.38, fill=face, stroke=INK, stroke_width=size / 28)
        ring = element("circle", cx=x, cy=y, r=size * 0.31, fill="none", stroke=ink, stroke_width=size / 70)
        return disc + ring + text(man.initial, centre, size * 0.44, fill=ink, bold=True)
    # The pieces are Colin M. L. Burnett's, as python-chess ships them.
    from chess.svg import PIECES

    letter = Man(man.piece).initial
    art = re.sub(r' (id|class)="[^"]*"', "", PIECES[letter if man.color == "white" else letter.lower()])
    place = f"translate({points([(x - size / 2, y - size / 2)])}) scale({size / _ART_SIZE:.4f})"
    return element("g", art, transform=place)
