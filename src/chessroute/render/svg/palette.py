"""The colours of SVG and PNG pictures. They print well, and differ for colour-blind readers too."""

from typing import Any

from chessroute.render.picture import Tint

LIGHT_SQUARE, DARK_SQUARE, WALL = "#f6eedf", "#d9c3a1", "#33373d"
OPEN_GROUND, INK, FAINT_INK, PAPER, STAR = "#ebe2d0", "#1d2126", "#5b616b", "#ffffff", "#f5c211"
TINTS: dict[Tint, str] = {"reach": "#e5484d", "target": "#2fa84f", "unsafe": "#e5484d"}
DEAR_GROUND, JOIN = "#6b4a1f", "#9c3f86"
_SERIES = ("#14508c", "#c4500a", "#00795a", "#9c3f86", "#5b616b", "#b3202c")
# From viridis, whose lightness falls steadily. Its darkest end is left out, as it is too like a wall.
HEAT_STOPS = ((253, 231, 37), (122, 209, 81), (34, 168, 132), (42, 120, 142), (65, 68, 135))


def series_colour(series: int) -> str:
    return _SERIES[series % len(_SERIES)]


def cost_shade(cost: Any, lowest: int, highest: int) -> Any:
    """How much of `DEAR_GROUND` covers a square, which leaves the dearest light enough to be written on."""
    return 0.55 * (cost - lowest) / max(highest - lowest, 1)


def heat_colour(share: float) -> str:
    """The colour from 0, nearest, to 1, farthest."""
    position = share * (len(HEAT_STOPS) - 1)
    index = min(int(position), len(HEAT_STOPS) - 2)
    ends = zip(HEAT_STOPS[index], HEAT_STOPS[index + 1], strict=True)
    return "#" + "".join(f"{round(near + (far - near) * (position - index)):02x}" for near, far in ends)
