import pickle
from functools import cache
from statistics import mean

import chess
import pytest

from chessroute import Board, InputError, LimitError, make_puzzles, reach, to_json
from tests.plain import MOVERS, Grid, distances, is_legal
from tests.puzzles import plain_rules as plain

KINDS, LEVELS = ("route", "stars", "maze"), (1, 2, 3, 4, 5)


@cache
def sheet(kind, level):
    return make_puzzles(kind, level=level, number=3, seed=1)


def maze_waves(fen):
    """Plain search by python-chess: the shortest checking lines, and how many positions come before them."""
    wave, seen = {chess.Board(fen).board_fen(): [[]]}, set()
    while wave:
        seen |= wave.keys()
        following, checks = {}, []
        for rows, lines in wave.items():
            board = chess.Board(f"{rows} w - - 0 1")
            for move in list(board.legal_moves):
                board.push(move)
                if (
                    not board.is_attacked_by(chess.BLACK, move.to_square)
                    and not board.has_pseudo_legal_en_passant()
                ):
                    longer = [[*line, move.uci()] for line in lines]
                    if board.is_check():
                        checks += longer
                    elif board.board_fen() not in seen:
                        following.setdefault(board.board_fen(), []).extend(longer)
                board.pop()
        if checks:
            return checks, len(seen)
        wave = following
    return [], len(seen)


def grid_of(puzzle):
    return Grid(puzzle.board.width, puzzle.board.height, frozenset(puzzle.blocked))


def check_route(puzzle):
    mover, grid = MOVERS[puzzle.piece.name], grid_of(puzzle)
    squares = [puzzle.start, *(step.target for step in puzzle.solution.steps)]
    assert is_legal(mover, grid, squares)
    assert squares[-1] == puzzle.target
    assert distances(mover, grid, puzzle.start)[puzzle.target] == puzzle.par == len(squares) - 1


def check_stars(puzzle):
    grid, men = plain.read_diagram(puzzle.setup)
    if puzzle.define:
        men[puzzle.start] = next(letter for letter, name in plain.NAMES.items() if name == puzzle.piece.name)
    rules = plain.Collect(grid)
    assert plain.replayed_moves(rules, rules.state(men, puzzle.stars), puzzle.solution.steps) == puzzle.par
    if len(puzzle.stars) < 6:
        assert plain.fewest_moves(rules, rules.state(men, puzzle.stars)) == puzzle.par


def check_maze(puzzle):
    board = chess.Board(puzzle.fen)
    (start,) = chess.SquareSet(board.occupied_co[chess.WHITE])
    assert not board.is_attacked_by(chess.BLACK, start)
    assert maze_waves(puzzle.fen)[0] == [[step.uci for step in puzzle.solution.steps]]
    assert reach(puzzle.fen, "check", safety="strict", captures=True).moves == puzzle.par


CHECKS = {"route": check_route, "stars": check_stars, "maze": check_maze}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_par_and_solution_is_right(kind, level):
    for puzzle in sheet(kind, level):
        CHECKS[kind](puzzle)


@pytest.mark.parametrize(
    ("kind", "piece"),
    [
        *(("route", piece) for piece in ("king", "pawn", "zebra", "grasshopper", "horse")),
        *(("stars", piece) for piece in ("king", "pawn", "cannon", "grasshopper", "silver")),
        *(("maze", piece) for piece in ("pawn", "queen")),
    ],
)
def test_any_piece_may_take_part(kind, piece):
    for puzzle in make_puzzles(kind, piece=piece, level=3, number=2, seed=2):
        assert puzzle.piece.name == piece
        CHECKS[kind](puzzle)


@pytest.mark.parametrize("kind", KINDS)
def test_each_level_is_longer_than_the_last(kind):
    pars = [[puzzle.par for puzzle in sheet(kind, level)] for level in LEVELS]
    assert pars[0] == [2, 2, 2]
    assert all(mean(pars[level]) >= mean(pars[level - 1]) + 1 for level in range(1, 5))


def test_harder_mazes_have_more_false_trails():
    trails = [mean(maze_waves(each.fen)[1] - each.par for each in sheet("maze", level)) for level in LEVELS]
    assert trails == sorted(trails)
    assert trails[-1] >= 70


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_same_sheet_again(kind):
    first = make_puzzles(kind, number=3)
    assert make_puzzles(kind, number=3, seed=first.seed) == first
    assert make_puzzles(kind, number=3, seed=first.seed + 1).puzzles != first.puzzles


@pytest.mark.parametrize("kind", ["route", "stars"])
def test_no_sheet_repeats_a_puzzle_even_where_there_are_few(kind):
    puzzles = make_puzzles(kind, level=1, number=20, board=3, seed=1)
    assert len({(each.setup, each.scene.stars) for each in puzzles}) == 20
    with pytest.raises(InputError, match=r"found only [0-9]+ different puzzles for level 1 on 2x2"):
        make_puzzles(kind, level=1, number=100, board=2, seed=1)


def test_a_board_too_small_for_the_level_is_mentioned(caplog):
    assert len(make_puzzles("route", piece="queen", level=5, number=2, board=3, seed=1)) == 2
    assert "2 of the 2 puzzles are shorter than the level asks" in caplog.text


@pytest.mark.parametrize("kind", ["route", "stars"])
def test_a_coachs_board_is_kept(kind):
    for puzzle in make_puzzles(kind, board=Board(6, 5, blocked=["c3"]), number=3, seed=1):
        assert (str(puzzle.board), (2, 2) in puzzle.blocked) == ("6x5", True)
        CHECKS[kind](puzzle)


def test_a_sheet_is_a_value_whose_json_keys_are_attributes():
    mazes = sheet("maze", 2)
    assert pickle.loads(pickle.dumps(mazes)) == mazes
    assert list(to_json(mazes)) == ["title", "instructions", "seed", "puzzles"]
    assert to_json(mazes)["puzzles"][0]["solution"]["moves"] == mazes[0].par
    assert mazes._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("kind", "flags", "error", "words"),
    [
        ("sudoku", {}, InputError, "choose route, stars or maze"),
        ("route", {"level": 6}, InputError, "from 1 to 5"),
        ("route", {"number": 0}, InputError, "number must be at least 1"),
        ("route", {"seed": 1.5}, InputError, "seed must be a whole number"),
        ("route", {"title": 5}, InputError, "title must be text"),
        ("route", {"board": 1}, InputError, "no room to move"),
        ("route", {"board": "infinite"}, InputError, "a board with edges"),
        ("route", {"piece": "leaper:9,9"}, InputError, "found no puzzle for the leaper:9,9"),
        ("stars", {"piece": "leaper:9,9"}, InputError, "found no puzzle"),
        ("stars", {"file": "own.txt", "level": 3}, InputError, "level is for new puzzles"),
        ("maze", {"piece": "king"}, InputError, "to give check, not king"),
        ("maze", {"piece": "camel"}, InputError, "to give check, not camel"),
        ("maze", {"board": 6}, InputError, "its board is 8x8"),
        ("route", {"number": 601}, LimitError, "600 puzzles"),
        ("route", {"board": 27}, LimitError, "26 squares a side"),
        ("route", {"instructions": "x" * 501}, LimitError, "500 characters"),
    ],
)
def test_bad_input_is_named(kind, flags, error, words):
    with pytest.raises(error, match=words):
        make_puzzles(kind, **flags)
