"""PNG from SVG, with no need of the system's fonts."""

from chessroute.render.svg.font import FONT, font_file

# Twice the SVG's pixels, which is sharp in print.
_ZOOM = 2


def svg_to_png(svg: str) -> bytes:
    from resvg_py import svg_to_bytes

    fonts = [str(font_file(weight, ".ttf")) for weight in ("Regular", "Bold")]
    return bytes(
        svg_to_bytes(svg_string=svg, zoom=_ZOOM, font_files=fonts, font_family=FONT, skip_system_fonts=True)
    )
