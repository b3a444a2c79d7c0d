"""These kernels are the quickest to compile, and are kept as any others are."""

import shutil
from functools import cache

import pytest

from chessroute.kernels.kernel import kernel

numba = pytest.importorskip("numba")

from chessroute.kernels import jit  # noqa: E402


@kernel
def first(number):
    return number + 1


@kernel
def second(number):
    return number + 2


@kernel
def third(number):
    return number + 3


@pytest.fixture
def folder(tmp_path, monkeypatch):
    # Numba reads its settings again before it compiles, if the environment has changed.
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    numba.config.reload_config()
    yield tmp_path / "cache"
    monkeypatch.undo()
    numba.config.reload_config()


def new_kernels():
    """As a new process has them, with nothing in memory."""
    return [jit.compile_kernel(each) for each in (first, second, third)]


def answers_and_hits(kernels):
    return [each(10) for each in kernels], sum(len(each.stats.cache_hits) for each in kernels)


def test_a_damaged_cache_is_mended(folder):
    assert answers_and_hits(new_kernels()) == ([11, 12, 13], 0)
    index, cut_short, holed = (
        next(folder.rglob(name)) for name in ("*first*.nbi", "*second*.nbc", "*third*.nbc")
    )
    index.write_bytes(b"")
    cut_short.write_bytes(cut_short.read_bytes()[:100])
    content = holed.read_bytes()
    holed.write_bytes(content[:200] + bytes(1000) + content[1200:])
    assert answers_and_hits(new_kernels()) == ([11, 12, 13], 0)
    assert answers_and_hits(new_kernels()) == ([11, 12, 13], 3)


def test_a_cache_that_cannot_be_written_gets_one_notice(folder, monkeypatch):
    notices = []
    monkeypatch.setattr(jit, "_notify_once", cache(notices.append))
    kernels = new_kernels()
    shutil.rmtree(folder)
    folder.touch()
    assert answers_and_hits(kernels) == ([11, 12, 13], 0)
    assert "".join(notices).count("NUMBA_CACHE_DIR") == 1
