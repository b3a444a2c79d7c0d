"""Listening on a port, and serving until interrupted."""

import asyncio
import errno
import ipaddress
import os
import socket
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette

from chessroute.files.text import cause_of
from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Option, Remedy


class Address(NamedTuple):
    """`host` is as the user gave it, and `ip` is what it came to."""

    host: str
    ip: str
    port: int

    @property
    def url(self) -> str:
        name = "localhost" if ipaddress.ip_address(self.ip).is_unspecified else self.host
        return f"http://{f'[{name}]' if ':' in name else name}:{self.port}/"

    @property
    def is_public(self) -> bool:
        """Whether other machines can reach it."""
        return not ipaddress.ip_address(self.ip).is_loopback

    @property
    def names(self) -> set[str]:
        """What a browser may call the server: the name that it was given, and in public the machine's own."""
        own = socket.gethostname().lower()
        given = self.host.lower().encode("idna").decode()
        return {given, own, f"{own.partition('.')[0]}.local"} if self.is_public else {given}


def listen(host: str, port: int) -> tuple[socket.socket, Address]:
    """From here on, connections wait their turn, so the address can be given out at once."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, protocol)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot listen on {quoted(host)}: {cause_of(error)}") from None
    try:
        # On Windows the same option would let two servers share a port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        listener.bind(address)
        listener.listen(socket.SOMAXCONN)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use, perhaps by another `chessroute serve`",
                Remedy("choose one with {}", Option("port")),
                Remedy("{} takes any free one", Option("port", 0)),
            ) from None
        raise InputError(f"cannot listen on port {port} of {quoted(host)}: {cause_of(error)}") from None
    return listener, Address(host, *listener.getsockname()[:2])


def serve(app: Starlette, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        ws="none",
        lifespan="on",
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    # Not uvicorn's own choice of loop, which on Windows may be unable to start processes.
    asyncio.run(uvicorn.Server(config).serve([listener]))
