from concurrent.futures import ThreadPoolExecutor

import pytest

from chessroute.kernels.choice import kernels_pay, loading_ahead


def test_small_work_does_not_wait_for_kernels_that_another_thread_loads(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.delenv("CHESSROUTE_KERNELS", raising=False)
    with ThreadPoolExecutor() as other, loading_ahead:
        assert (kernels_pay(60), kernels_pay(0.01)) == (True, True)
        assert list(other.map(kernels_pay, (0.01, 60))) == [False, True]
