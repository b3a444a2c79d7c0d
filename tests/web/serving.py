"""A real `chessroute serve` on a free loopback port, for tests and for the benchmark."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


def ask_patiently(client, name, file=None, **fields):
    """The reply to a long call, which is repeated until it is done."""
    request = {"json": fields} if file is None else {"params": fields, "content": file}
    while "progress" in (reply := client.post(f"/_ui/{name}", **request)).json():
        pass
    return reply


@contextmanager
def running_server(engine="none", host="127.0.0.1", module="chessroute", **options):
    """Its process, with the address as `url`."""
    command = [sys.executable, "-m", module, "serve", "--host", host, "--port", "0", "--no-browser"]
    environment = os.environ | {"CHESSROUTE_ENGINE": str(engine)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            process.url = re.search(r"http://\S+/", process.stdout.readline())[0]
            yield process
        finally:
            process.terminate()
