"""The addresses that the server answers, and the limits on one request."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from chessroute.model.limits import (
    MAX_LONG_CALL_SECONDS,
    MAX_REQUEST_BYTES,
    MAX_REQUEST_SECONDS,
    MAX_UPLOAD_BYTES,
)
from chessroute.render.html import html_page
from chessroute.web.assets import DRAWN_MEN, FONTS, man_svg
from chessroute.web.calls.long_calls import FILE_CALLS, LONG_CALLS
from chessroute.web.messages import Call, Reply
from chessroute.web.server.guards import Guard
from chessroute.web.server.long_calls import TICKET_PATH, LongCalls
from chessroute.web.server.pool import Pool

_STATIC = Path(__file__).parent.parent / "static"
_KEEP = {"Cache-Control": "max-age=86400"}


def make_app(
    names: Collection[str] = (),
    *,
    is_public: bool = False,
    seconds: float = MAX_REQUEST_SECONDS,
    long_seconds: float = MAX_LONG_CALL_SECONDS,
) -> Starlette:
    """`names` and `is_public` tell the `Guard` which hosts are this server."""
    # Windows may have other types on record, and a browser then refuses the files.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, object]]:
        async with Pool() as pool:
            yield {"pool": pool, "long_calls": LongCalls(pool, long_seconds, seconds), "seconds": seconds}

    routes = [
        Route("/", _page),
        # A browser asks for this beside a page that names no icon, such as a worksheet.
        Route("/favicon.ico", RedirectResponse("/men/white-knight.svg")),
        Route("/api/route", _plain_call, methods=["POST"]),
        Route("/_ui/worksheet", _document_call),
        Route("/_ui/{name}", _page_call, methods=["POST"]),
        Route("/men/{name}.svg", _man_picture),
        Route("/fonts/{weight}.otf", _font),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, names, is_public=is_public)],
        exception_handlers={HTTPException: _http_error},
        lifespan=lifespan,
    )


async def _page(_: Request) -> Response:
    return FileResponse(_STATIC / "index.html")


async def _man_picture(request: Request) -> Response:
    if not (man := DRAWN_MEN.get(request.path_params["name"])):
        raise HTTPException(404)
    return Response(man_svg(man), headers=_KEEP, media_type="image/svg+xml")


async def _font(request: Request) -> Response:
    if not (file := FONTS.get(request.path_params["weight"])):
        raise HTTPException(404)
    return FileResponse(file, headers=_KEEP, media_type="font/otf")


def _error_page(cause: str, status: int) -> Response:
    """For someone who has followed a link, and expects a page."""
    return HTMLResponse(html_page("error", title="chessroute", cause=cause.rstrip(".")), status)


async def _http_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if "text/html" in request.headers.get("accept", ""):
        return _error_page(error.detail.lower(), error.status_code)
    return JSONResponse({"error": error.detail.lower()}, error.status_code, error.headers)


async def _plain_call(request: Request) -> Response:
    reply = await _reply_to(request)
    return Response(reply.body, reply.status, media_type=reply.media_type)


async def _document_call(request: Request) -> Response:
    """For what opens in a tab of its own."""
    reply = await _reply_to(request)
    if reply.status != 200:
        return _error_page(json.loads(reply.body)["error"], reply.status)
    return Response(reply.body, media_type=reply.media_type)


async def _page_call(request: Request) -> Response:
    """A typing slip is no fault of the page's, so it must not show in the browser's console as one."""
    reply = await _reply_to(request)
    status = 200 if reply.status in (400, 413, 422) else reply.status
    return Response(reply.body, status, media_type=reply.media_type)


async def _reply_to(request: Request) -> Reply:
    seconds = request.state.seconds
    deadline = asyncio.get_running_loop().time() + seconds
    most_bytes = MAX_UPLOAD_BYTES if request.scope["path"] in FILE_CALLS else MAX_REQUEST_BYTES
    try:
        async with asyncio.timeout_at(deadline):
            body = await _body_of(request, most_bytes)
        if body is None:
            return Reply.refusal(f"the request is past the limit of {most_bytes >> 20} MB", 413)
        call = Call(request.scope["path"], request.scope["query_string"].decode("latin-1"), body)
        if call.path in LONG_CALLS or call.path == TICKET_PATH:
            return await _while_wanted(request, request.state.long_calls.answer(call))
        return await _while_wanted(request, request.state.pool.answer(call, deadline))
    except TimeoutError:
        return Reply.refusal(
            f"the request is past the limit of {seconds:g} seconds; the command line has no such limit", 422
        )
    except ClientDisconnect:
        return Reply.refusal("the client has gone", 400)


async def _body_of(request: Request, most_bytes: int) -> bytes | None:
    """None if it is too long."""
    if int(request.headers.get("content-length", 0)) > most_bytes:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            return None
    return bytes(body)


async def _while_wanted(request: Request, reply: Awaitable[Reply]) -> Reply:
    """The page hangs up on a question once it has a newer one, and the work then stops too."""
    work = asyncio.ensure_future(reply)
    hang_up = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        return work.result()
    finally:
        work.cancel()
        hang_up.cancel()
