import os
import subprocess
import sys
from pathlib import Path

import pytest

from chessroute.web.messages import LENGTH


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at the worker through /proc")
def test_no_thread_of_a_worker_is_reading_stdin_when_numba_loads():
    command = [sys.executable, "-m", "chessroute.web.server.worker"]
    settings = os.environ | {"CHESSROUTE_KERNELS": "never"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings) as worker:
        worker.stdout.read(*LENGTH.unpack(worker.stdout.read(LENGTH.size)))
        assert Path(f"/proc/{worker.pid}/fd/0").samefile(os.devnull)
        worker.stdin.close()
        assert worker.wait(60) == 0
