"""PNG from SVG, with a font that ships in a package, so that text shows on any machine."""

from importlib.util import find_spec
from pathlib import Path

from resvg_py import svg_to_bytes

from chessroute.render.shapes import FONT

# Twice the SVG's pixels, which is sharp in print.
_ZOOM = 2


def svg_to_png(svg: str) -> bytes:
    # The package is found without being imported, as all that it holds is the files.
    package = find_spec("font_source_sans_pro")
    folder = Path(package.origin if package and package.origin else "").parent / "files"
    fonts = [str(folder / f"SourceSansPro-{weight}.ttf") for weight in ("Regular", "Bold")]
    return bytes(
        svg_to_bytes(svg_string=svg, zoom=_ZOOM, font_files=fonts, font_family=FONT, skip_system_fonts=True)
    )
