"""The heat map is made without NumPy, so that a first route need not wait for it."""

import json
import subprocess
import sys

import pytest

import chessroute
from chessroute.web.calls import answer
from chessroute.web.messages import Call

QUESTION = {"piece": "knight", "board": "8", "start": "a1", "target": "a2", "walls": "b3 c1"}


@pytest.mark.parametrize("piece", ["knight", "rook", "fW", "horse"])
@pytest.mark.parametrize("size", [(3, 9), (40, 17), (400, 330)])
def test_it_is_the_librarys_map(piece, size):
    fields = QUESTION | {"piece": piece, "board": "{}x{}".format(*size)}
    found = chessroute.distance_map(piece, "a1", board=chessroute.Board(*size, blocked=["b3", "c1"]))
    assert answer(Call("/_ui/map", body=json.dumps(fields).encode())).body == found.array.tobytes()


def test_the_first_route_imports_no_package_that_a_browser_would_have_to_download():
    script = f"""
import sys
from chessroute.web.calls import answer
from chessroute.web.standalone.worker import Call
for name in ("piece", "route", "map", "count"):
    assert answer(Call(f"/_ui/{{name}}", body={json.dumps(QUESTION).encode()})).status == 200
assert not {{"numpy", "chess", "platformdirs"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
