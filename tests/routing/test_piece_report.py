import pytest

import chessroute
from tests.plain import MOVERS, Grid, distances
from tests.routing.helpers import board_of


@pytest.mark.parametrize("name", ["knight", "bishop", "silver", "pawn", "horse", "fNbW"])
@pytest.mark.parametrize("blocked", [(), ((1, 1), (3, 1)), ((2, 0),)])
def test_a_survey_agrees_with_plain_search(name, blocked):
    grid = Grid(5, 5, frozenset(blocked))
    table = {start: distances(MOVERS[name], grid, start) for start in grid.free_squares()}
    finite = [moves for row in table.values() for moves in row.values() if moves]
    parts = {frozenset(end for end in row if start in table[end]) for start, row in table.items()}
    report = chessroute.describe_piece(name, board=board_of(grid))
    assert report.mean_mobility == pytest.approx(finite.count(1) / len(table))
    assert report.mean_distance == pytest.approx(sum(finite) / len(finite))
    assert report.diameter == max(finite) == table[report.farthest_pair[0]][report.farthest_pair[1]]
    assert report.connected == (len(parts) == 1)
    assert sorted(part.size for part in report.parts) == sorted(map(len, parts))
