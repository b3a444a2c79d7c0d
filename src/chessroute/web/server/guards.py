"""Other sites open in the user's browser must not reach the server, by their own name or by its."""

import ipaddress
import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chessroute.model.errors import quoted

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]+)?")
_HEADERS = {
    # A worksheet carries its own styles. No inline script ever runs.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:;"
    " style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """It serves localhost, loopback addresses and `names`. A server that `is_public` serves any address."""

    def __init__(self, app: ASGIApp, names: Collection[str] = (), *, is_public: bool = False) -> None:
        self._app, self._names, self._is_public = app, names, is_public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = scope["type"] == "http" and self._objection(Headers(scope=scope), scope["path"])
        app = JSONResponse({"error": objection}, 403) if objection else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers, path: str) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_own(host):
            return f"the host {quoted(host)} is not this server; use the address that it printed"
        if origin is not None and origin.lower() != f"http://{host}":
            return f"requests from {quoted(origin)} are refused; only the server's own page may ask"
        # A link or an image sends no Origin. It may lead to the page, but not set any work going.
        if path != "/" and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return "requests from other sites are refused; only the server's own page may ask"
        return None

    def _is_own(self, host: str) -> bool:
        """Another site can point a name at this machine, but cannot make a bare address its own."""
        found = _HOST.fullmatch(host)
        name = found[1] or found[2] if found else ""
        try:
            return ipaddress.ip_address(name).is_loopback or self._is_public
        except ValueError:
            return name == "localhost" or name in self._names
