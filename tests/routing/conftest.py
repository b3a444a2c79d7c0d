import os
from importlib.util import find_spec

import pytest


@pytest.fixture(params=["never", "always"], ids=["plain", "compiled"])
def either_search(request, monkeypatch):
    """Run the test on the plain search, and again on the kernels."""
    if request.param == "always" and (
        os.environ.get("CHESSROUTE_KERNELS") == "never" or not find_spec("numba")
    ):
        pytest.skip("this run is without Numba")
    monkeypatch.setenv("CHESSROUTE_KERNELS", request.param)
    if request.param == "never":
        monkeypatch.setattr("chessroute.routing.search.route_finder._find_route", None)
