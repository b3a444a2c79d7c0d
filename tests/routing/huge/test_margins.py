"""A search of a proved window finds what a search of a much larger one does."""

import random

import pytest

from chessroute.model.board import Board
from chessroute.model.errors import LimitError
from chessroute.model.piece import Piece
from chessroute.model.window import Window
from chessroute.routing.huge import proved_window
from tests.routing.huge.crosscheck import Trial, random_leaper, rider_trial
from tests.routing.huge.oracle import Search

N = 10**18


def assert_window_is_enough(trial, box):
    """Returns whether the window was smaller than what the wider search covered."""
    window = proved_window(trial.rays, trial.board, box)
    if trial.room:
        trial = trial._replace(room=max(window.width, window.height))
    inside = Search(trial.piece, window.corner, window.width, window.height, trial.blocked, trial.start)
    wider = trial.searched()
    assert [*map(inside.distance, box.squares())] == [*map(wider.distance, box.squares())], trial
    return bool(trial.room) or window.area < trial.size[0] * trial.size[1]


def test_leapers_need_no_more_than_the_window():
    rng, smaller = random.Random(1), 0
    for _ in range(150):
        size = rng.choice([(150, 150), (150, 150), (600, rng.randint(1, 6)), (rng.randint(1, 6), 600)])
        corner = [rng.choice([0, 1, side // 2]) % side for side in size]
        box = Window(
            *corner, *(min(rng.randint(1, 9), side - at) for side, at in zip(size, corner, strict=True))
        )
        start = rng.choice(list(box.squares()))
        blocked = frozenset(square for square in box.squares() if square != start and rng.random() < 0.5)
        trial = Trial(random_leaper(rng, 3), size, rng.random() < 0.2, blocked, start, [])
        smaller += assert_window_is_enough(trial, box)
    assert smaller > 100


def test_riders_need_no_more_than_the_window():
    rng, smaller = random.Random(1), 0
    for _ in range(60):
        trial = rider_trial(rng)
        smaller += assert_window_is_enough(trial, Window.around([trial.start, *trial.targets]))
    assert smaller > 30


@pytest.mark.parametrize("name", ["zebra", "rook", "bishop", "queen", "amazon"])
def test_a_far_obstacle_does_not_widen_the_window(name):
    rays, box = Piece.parse(name).rays, Window(0, 0, 9, 9)
    window = proved_window(rays, Board.infinite(blocked=[(4, 4), (N, N)]), box)
    assert window == proved_window(rays, Board.infinite(), box)


def test_a_chain_of_obstacles_is_taken_in_to_its_end():
    board = Board.infinite(blocked=[(1, y) for y in range(-500, 3000)])
    window = proved_window(Piece.parse("king").rays, board, Window(0, 0, 3, 1))
    assert window.holds((1, -501))
    assert window.holds((1, 3000))


def test_a_piece_that_never_turns_back_needs_no_margin():
    box = Window(-3, -3, 7, 7)
    assert proved_window(Piece.parse("pawn").rays, Board.infinite(), box) == box


def test_other_riders_get_the_whole_board_or_are_refused():
    rays, box = Piece.parse("nightrider").rays, Window(0, 0, 3, 3)
    assert proved_window(rays, Board(N, N), box) == Window(0, 0, N, N)
    with pytest.raises(LimitError, match="finite board="):
        proved_window(rays, Board.infinite(), box)
