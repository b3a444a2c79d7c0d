"""What the page loads from other packages: the men and the font."""

from string import ascii_uppercase
from typing import Literal

from chessroute.model.piece_names import ORTHODOX_LETTERS
from chessroute.render.picture import Man
from chessroute.render.svg.font import FONT_FAMILY, font_file
from chessroute.render.svg.shapes import element, man_shape

_SIZE = 45
_COLORS: tuple[Literal["white", "black"], ...] = ("white", "black")

DRAWN_MEN = {
    f"{color}-{piece}": Man(piece, color)
    for color in _COLORS
    for piece in (*ORTHODOX_LETTERS.values(), *ascii_uppercase)
}
"""The men that have a picture, by its name. A fairy piece is shown as a letter."""

FONTS = {weight: font_file(weight, ".otf") for weight in ("Regular", "Semibold")}


def man_svg(man: Man) -> str:
    return element(
        "svg",
        man_shape(man, (_SIZE / 2,) * 2, _SIZE),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_SIZE} {_SIZE}",
        font_family=FONT_FAMILY,
    )
