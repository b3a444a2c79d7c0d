"""Writing a result's picture to a file."""

from chessroute.files.output import suffix_among, write_file
from chessroute.files.text import PathLike
from chessroute.model.result import Result
from chessroute.render.pictures import picture_of
from chessroute.render.png import svg_to_png
from chessroute.render.svg import picture_svg


def draw(result: Result, path: PathLike) -> None:
    """Write the result's picture as `.svg` or `.png`, by the path's suffix."""
    suffix = suffix_among(path, (".svg", ".png"))
    svg = picture_svg(picture_of(result))
    write_file(path, svg if suffix == ".svg" else svg_to_png(svg))
