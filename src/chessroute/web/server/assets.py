"""The addresses of the men and the font."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from chessroute.web.assets import DRAWN_MEN, FONTS, man_svg

_KEEP = {"Cache-Control": "max-age=86400"}


async def man_picture(request: Request) -> Response:
    man = DRAWN_MEN.get(request.path_params["name"])
    if man is None:
        raise HTTPException(404)
    return Response(man_svg(man), headers=_KEEP, media_type="image/svg+xml")


async def font(request: Request) -> Response:
    file = FONTS.get(request.path_params["weight"])
    if file is None:
        raise HTTPException(404)
    return FileResponse(file, headers=_KEEP, media_type="font/otf")
