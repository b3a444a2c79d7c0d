"""`chessroute serve`."""

import os
import webbrowser
from contextlib import suppress
from threading import Thread

import click

from chessroute.cli.console import complain, say


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8064,
    metavar="N",
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    show_default=True,
    help="Where to listen. 0.0.0.0 lets in everyone on your network.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
def command(port: int, host: str, no_browser: bool) -> None:
    """Open the web board: routes, the adviser and training.

    It works offline, and runs until Ctrl-C. The adviser uses the engine that CHESSROUTE_ENGINE names,
    or an installed Stockfish, or the one that comes with chessroute.

    \b
    Example:
      chessroute serve --port 0 --no-browser
    """
    # `chessroute --help` loads every command, and has no need of the web stack.
    from chessroute.web.server.app import make_app
    from chessroute.web.server.listener import listen, serve

    if os.environ.get("CHESSROUTE_BOOK"):
        from chessroute.api.books import book_for

        book_for(None)  # Building it may take minutes, which a request from the page does not have.
    listener, address = listen(host, port)
    with listener, suppress(KeyboardInterrupt):
        if address.is_public:
            complain(
                f"WARNING: listening on {address.ip}, beyond this machine. There is no password and no"
                f" encryption: anyone who can reach port {address.port} can use its processors and memory."
            )
        say(f"The board is at {address.url} (Ctrl-C stops it)")
        if not no_browser:
            # A text browser would not return until it had the page.
            Thread(target=webbrowser.open, args=(address.url,), daemon=True).start()
        serve(make_app(address.names, is_public=address.is_public), listener)
