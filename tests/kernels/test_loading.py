"""Each test is a process of its own, since Numba loads only once in each."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

pytestmark = pytest.mark.skipif(not find_spec("numba"), reason="Numba is not installed")

SEARCH = """
import chessroute
def search():
    return chessroute.distance_map("knight", "a1", board=40)[39, 39]
"""
CTRL_C = """
import signal, sys
from chessroute.kernels.choice import kernels_pay

class Press:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            for _ in range({presses}):
                signal.raise_signal(signal.SIGINT)

# A job that a script starts in the background inherits deafness to Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Press())
try:
    search()
except KeyboardInterrupt:
    print("stopped", search(), {presses} > 1 or kernels_pay(1))
"""


@pytest.fixture
def python(tmp_path):
    def run(code, **settings):
        script = tmp_path / "script.py"
        if not script.exists():
            script.write_text(code)
        settings = os.environ | {"CHESSROUTE_KERNELS": "always"} | settings
        done = subprocess.run([sys.executable, script], env=settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip(), done.stderr

    return run


@pytest.mark.parametrize(
    ("module", "presses"), [("numba.core.typing", 1), ("numba.np.arraymath", 1), ("numba.core.typing", 2)]
)
def test_searches_go_on_after_ctrl_c_while_numba_loads(python, module, presses):
    assert python(SEARCH + CTRL_C.format(module=module, presses=presses))[0] == "stopped 26 True"


def test_the_plain_search_answers_when_numba_is_switched_off(python):
    assert python(SEARCH + "print(search())", NUMBA_DISABLE_JIT="1") == ("26", "")
