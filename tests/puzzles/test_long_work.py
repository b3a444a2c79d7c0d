"""Long work tells how far it has got, and what cannot be done is refused before any is spent on it."""

import random

import pytest

from chessroute import InputError, LimitError, collect, make_puzzles, regroup
from chessroute.notices import listening
from chessroute.progress import watched
from chessroute.puzzles.sheets import own_puzzles
from tests.puzzles import plain_rules as plain

SICILIAN = "r2q1rk1/1b1nbppp/p2ppn2/1p6/3NPP2/1BN1B3/PPP1Q1PP/2KR3R w - - 0 12"
WALLED_IN = "8/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/RRBBKQ2 w - - 0 1"
FAR_INSIDE = "r2rn1k1/1pp2pb1/2q1b1p1/p3p1Pp/4P2P/2P1NP2/PPB1Q3/R1B1K2R e7"


@pytest.fixture
def sheet(tmp_path):
    def make(*lines, **flags):
        (tmp_path / "own.txt").write_text("\n".join(lines))
        return make_puzzles("route", file=tmp_path / "own.txt", max_states=2000, **flags)

    return make


@pytest.mark.parametrize(
    ("line", "cause"),
    [(f"{SICILIAN} a5", "a black man attacks the star a5"), (f"{WALLED_IN} e8", "no white man can get to")],
)
def test_a_square_that_a_whole_army_cannot_reach_is_refused_with_no_search(sheet, line, cause):
    with pytest.raises(InputError, match=f"line 1 .* no solution: {cause}"):
        sheet(line)


def test_crowded_boards_agree_with_plain_search():
    rng, solved = random.Random(5), 0
    for _ in range(120):
        signs = [*rng.choices("PPPNBRK", k=3), *rng.choices("pprbq#", k=3), *"." * 10]
        rng.shuffle(signs)
        diagram = "/".join("".join(signs[first : first + 4]) for first in range(0, 16, 4))
        grid, men = plain.read_diagram(diagram)
        place = rng.choice([place for place, sign in enumerate(signs) if sign == "."])
        star = (place % 4, 3 - place // 4)
        rules = plain.Collect(grid)
        found = collect(diagram, [star])
        assert found.moves == plain.fewest_moves(rules, rules.state(men, [star])), (diagram, star)
        solved += bool(found)
    assert 20 < solved < 100


def test_a_slip_is_named_before_any_line_is_solved(sheet):
    with pytest.raises(InputError, match=r"line 2 .* one target square"):
        sheet(FAR_INSIDE, "Ra1 a5 e5")
    with pytest.raises(LimitError, match="title is past the limit"):
        sheet(FAR_INSIDE, title="x" * 501)


def test_a_slow_line_is_named_in_its_progress_and_in_one_notice(sheet, monkeypatch):
    monkeypatch.setattr(own_puzzles, "_PATIENCE_SECONDS", 0)
    tasks, notices = [], []
    with watched(lambda task, *_: tasks.append(task)), listening(notices.append), pytest.raises(LimitError):
        sheet("# Saturday", FAR_INSIDE)
    assert tasks[-1].startswith("line 2 of ")
    assert [notice.startswith("line 2 of ") and "long search" in notice for notice in notices] == [True]


def test_a_crowd_reports_while_its_bound_is_worked_out():
    tasks = set()
    with watched(lambda task, *_: tasks.add(task)), pytest.raises(LimitError):
        regroup("/".join(["k" * 20] * 3 + ["20"] + ["K" * 20] * 3), max_states=1)
    assert {"measuring distances", "pairing men with goals"} <= tasks
