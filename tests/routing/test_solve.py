import pytest

import chessroute
from chessroute import Board


@pytest.mark.parametrize(
    ("piece", "target", "blocked", "reason"),
    [
        ("bishop", "a2", [], "wrong_color"),
        ("king", "b2", ["b2"], "target_blocked"),
        ("pawn", "a4", ["a3"], "unreachable"),
    ],
)
def test_no_route_is_falsy_and_has_a_reason(piece, target, blocked, reason):
    found = chessroute.route(piece, "a1", target, board=Board(10**20, 10**20, blocked=blocked))
    assert (bool(found), found.moves, found.reason) == (False, None, reason)
