"""The walls and distances of a large window, as an image of at most a thousand pixels a side."""

import base64
import io
from typing import Any

import numpy as np
import png
from numpy.typing import NDArray

from chessroute.model.bitgrid import BitGrid
from chessroute.render.axes import axes_of
from chessroute.render.picture import Diagram
from chessroute.render.svg.palette import DEAR_GROUND, OPEN_GROUND, WALL, cost_shade, heat_colour
from chessroute.routing.search.terrain import wall_mask

_MOST_PIXELS = 1000
_SHADES = 256


def raster_uri(diagram: Diagram) -> str:
    window = diagram.window
    columns, rows = min(window.width, _MOST_PIXELS), min(window.height, _MOST_PIXELS)
    pixels = np.full((rows, columns, 3), _rgb(OPEN_GROUND), np.float32)
    if diagram.heat is not None:
        # The largest in each block, so that a colour-bound piece's map does not look empty.
        moves = _by_blocks(np.maximum, diagram.heat, columns, rows)
        shades = np.array([_rgb(heat_colour(index / (_SHADES - 1))) for index in range(_SHADES)])
        pixels[moves >= 0] = shades[(moves[moves >= 0] / max(moves.max(), 1) * (_SHADES - 1)).astype(int)]
    elif costs := diagram.board.costs:
        whole = np.reshape(costs.cells, (-1, diagram.board.width or 0))
        sample = whole[
            np.ix_(window.y + _firsts(window.height, rows), window.x + _firsts(window.width, columns))
        ]
        shade = cost_shade(np.maximum(sample, costs.lowest), costs.lowest, costs.highest)
        pixels += shade[..., None] * (_rgb(DEAR_GROUND) - pixels)
    pixels += _wall_share(diagram, columns, rows)[..., None] * (_rgb(WALL) - pixels)
    files, ranks = axes_of(diagram)
    turned = pixels[:: ranks.coordinates.step, :: files.coordinates.step]
    image = io.BytesIO()
    lines = turned.round().astype(np.uint8).reshape(rows, -1)
    png.Writer(columns, rows, greyscale=False).write_packed(image, map(bytes, lines))
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"


def _rgb(colour: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)


def _wall_share(diagram: Diagram, columns: int, rows: int) -> NDArray[Any]:
    """How dark each pixel is: a sample of its block of squares, or any wall in it where walls are few."""
    window, blocked = diagram.window, diagram.board.blocked
    if isinstance(blocked, BitGrid):
        walls = wall_mask(diagram.board, window)
        solid = _by_blocks(np.minimum, walls, columns, rows)
        first = walls[np.ix_(_firsts(window.height, rows), _firsts(window.width, columns))]
        return np.asarray(0.5 * solid + 0.5 * first)
    share = np.zeros((rows, columns))
    for x, y in filter(window.holds, blocked):
        share[(y - window.y) * rows // window.height, (x - window.x) * columns // window.width] = 1
    return share


def _firsts(squares: int, pixels: int) -> NDArray[np.int64]:
    return np.arange(pixels) * squares // pixels


def _by_blocks(combine: np.ufunc, cells: NDArray[Any], columns: int, rows: int) -> NDArray[Any]:
    narrowed = combine.reduceat(cells, _firsts(cells.shape[1], columns), axis=1)
    return np.asarray(combine.reduceat(narrowed, _firsts(cells.shape[0], rows), axis=0))
