"""What the page loads from other packages: the men and the font."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from chessroute.model.piece_names import ORTHODOX_LETTERS
from chessroute.render.picture import Man
from chessroute.render.svg.font import FONT_FAMILY, font_file
from chessroute.render.svg.shapes import element, man_shape

_SIZE = 45
_MAN = re.compile(rf"(white|black)-({'|'.join(ORTHODOX_LETTERS.values())}|[A-Z])")
_WEIGHTS = ("Regular", "Semibold")
_KEEP = {"Cache-Control": "max-age=86400"}


async def man_picture(request: Request) -> Response:
    found = _MAN.fullmatch(request.path_params["name"])
    if found is None:
        raise HTTPException(404)
    shape = man_shape(Man(found[2], "white" if found[1] == "white" else "black"), (_SIZE / 2,) * 2, _SIZE)
    svg = element(
        "svg",
        shape,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_SIZE} {_SIZE}",
        font_family=FONT_FAMILY,
    )
    return Response(svg, headers=_KEEP, media_type="image/svg+xml")


async def font(request: Request) -> Response:
    weight = request.path_params["weight"]
    if weight not in _WEIGHTS:
        raise HTTPException(404)
    return FileResponse(font_file(weight, ".otf"), headers=_KEEP, media_type="font/otf")
