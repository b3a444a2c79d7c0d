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
# The script's kernels are the quickest to compile, and are kept as any others are.
THREE_KERNELS = """
from chessroute.kernels.choice import runnable
from chessroute.kernels.kernel import kernel

@kernel
def first(number): return number + 1
@kernel
def second(number): return number + 2
@kernel
def third(number): return number + 3

kernels = [runnable(each, fast=True) for each in (first, second, third)]
{before}
print([each(10) for each in kernels], sum(len(each.stats.cache_hits) for each in kernels))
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


def test_small_work_does_not_wait_for_kernels_that_another_thread_loads(python):
    code = """
from concurrent.futures import ThreadPoolExecutor
from chessroute.kernels.choice import kernels_pay, loading_ahead
with ThreadPoolExecutor() as other, loading_ahead:
    print(kernels_pay(60), kernels_pay(0.01), *other.map(kernels_pay, (0.01, 60)))
"""
    assert python(code, CHESSROUTE_KERNELS="")[0] == "True True False True"


def test_a_damaged_cache_is_mended(python, tmp_path):
    def run():
        return python(THREE_KERNELS.format(before=""), NUMBA_CACHE_DIR=str(tmp_path / "cache"))[0]

    assert run() == "[11, 12, 13] 0"
    index, cut_short, holed = (
        next(tmp_path.rglob(name)) for name in ("*first*.nbi", "*second*.nbc", "*third*.nbc")
    )
    index.write_bytes(b"")
    cut_short.write_bytes(cut_short.read_bytes()[:100])
    content = holed.read_bytes()
    holed.write_bytes(content[:200] + bytes(1000) + content[1200:])
    assert run() == "[11, 12, 13] 0"
    assert run() == "[11, 12, 13] 3"


def test_a_cache_that_cannot_be_written_gets_one_notice(python, tmp_path):
    cache = tmp_path / "cache"
    spoil = f"import shutil; shutil.rmtree({str(cache)!r}); open({str(cache)!r}, 'w').close()"
    answers, notices = python(THREE_KERNELS.format(before=spoil), NUMBA_CACHE_DIR=str(cache))
    assert (answers, notices.count("NUMBA_CACHE_DIR")) == ("[11, 12, 13] 0", 1)
