"""Several men together, and puzzles."""

import random
from collections.abc import Iterable

from chessroute.files.text import PathLike
from chessroute.model.board import CHESSBOARD, Board, BoardLike, parse_board, parse_squares_on, square_on
from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_SHEET_TEXT, MAX_STATES
from chessroute.model.numbers import parse_integer
from chessroute.model.piece import Piece, PieceLike
from chessroute.model.route import NoRoute
from chessroute.model.setup import Definitions, Setup, parse_letters, parse_setup
from chessroute.model.square import Square, SquareLike
from chessroute.puzzles.kinds import SheetKind, kind_named
from chessroute.puzzles.puzzle import LEVELS, Worksheet, instructions_for
from chessroute.puzzles.regroup.rules import RegroupRules
from chessroute.puzzles.regroup.solve import check_goal, regroup_men
from chessroute.puzzles.sheets.generate import generate
from chessroute.puzzles.sheets.own_puzzles import read_puzzles
from chessroute.puzzles.solution import Solution
from chessroute.puzzles.stars.solve import collect_stars, drill_squares, star_scene
from chessroute.puzzles.tasks import SHEET_KINDS


def collect(
    setup: str,
    stars: Iterable[SquareLike] = (),
    *,
    in_order: bool = False,
    drill: bool = False,
    board: BoardLike | None = None,
    define: Definitions = None,
    max_states: int = MAX_STATES,
) -> Solution | NoRoute:
    """The fewest moves in which the white men take all the stars, never stopping where a black man attacks.

    Stars `in_order` are plain squares to visit in turn. A `drill` visits every safe square in turn.
    """
    men = parse_setup(setup, _board(board), define)
    squares = _stars(stars, men.board)
    if drill and squares:
        raise InputError("a drill lists its own squares, so it takes no stars")
    scene = star_scene(men, drill_squares(men) if drill else squares, in_order=bool(in_order or drill))
    return collect_stars(scene, _state_limit(max_states))


def regroup(
    setup: str,
    goal: str | None = None,
    *,
    alternate: bool = False,
    no_attack: bool = False,
    runs: bool = False,
    board: BoardLike | None = None,
    define: Definitions = None,
    max_states: int = MAX_STATES,
) -> Solution | NoRoute:
    """The fewest moves from one arrangement to another, by default the same with the colours swapped."""
    letters = parse_letters(define)
    start = parse_setup(setup, _board(board), letters)
    end = start.with_colors_swapped() if goal is None else _goal(goal, start, _board(board), letters)
    check_goal(start, end, "the goal" if goal is not None else "the goal, with the colours swapped,")
    rules = RegroupRules(bool(alternate), bool(no_attack), bool(runs))
    return regroup_men(start, end, rules, _state_limit(max_states))


def make_puzzles(
    kind: str,
    *,
    piece: PieceLike | None = None,
    level: int | None = None,
    number: int | None = None,
    seed: int | None = None,
    board: BoardLike = CHESSBOARD,
    file: PathLike | None = None,
    encoding: str | None = None,
    title: str | None = None,
    instructions: str | None = None,
    answers_title: str | None = None,
    define: Definitions = None,
    max_states: int = MAX_STATES,
) -> Worksheet:
    """`route`, `stars` or `maze` puzzles: by default six new ones at level 2, or else those in `file`."""
    chosen = kind_named(kind, SHEET_KINDS)
    assert isinstance(chosen, SheetKind)
    letters, usual_title = parse_letters(define), chosen.title
    _check_words(title=title, instructions=instructions, answers_title=answers_title)
    if file is not None:
        for name, value in {"piece": piece, "level": level, "number": number, "seed": seed}.items():
            if value is not None:
                raise InputError(f"{name} is for new puzzles, so it does not go with a file of your own")
        puzzles = read_puzzles(file, encoding, chosen, parse_board(board), letters, _state_limit(max_states))
    else:
        level = parse_integer(2 if level is None else level, "level")
        if level not in LEVELS:
            raise InputError(f"level must be from 1 to 5, not {level}")
        number = parse_integer(6 if number is None else number, "number", least=1)
        seed = random.randrange(10**6) if seed is None else parse_integer(seed, "seed")
        puzzles = generate(chosen, _piece(piece, letters), parse_board(board), level, number, seed)
        usual_title += f", level {level}"
    return Worksheet(
        usual_title if title is None else title,
        instructions_for(puzzles) if instructions is None else instructions,
        seed,
        tuple(puzzles),
        "Answers" if answers_title is None else answers_title,
    )


def _piece(piece: PieceLike | None, letters: dict[str, Piece]) -> Piece | None:
    if isinstance(piece, str) and piece in letters:
        return letters[piece]
    return None if piece is None else Piece.parse(piece)


def _check_words(**texts: object) -> None:
    for name, words in texts.items():
        if not isinstance(words, str | None):
            raise InputError(f"{name} must be text, not {quoted(words)}")
        if len(words or "") > MAX_SHEET_TEXT:
            raise LimitError(
                f"{name} is past the limit of {MAX_SHEET_TEXT} characters, and would not fit the page"
            )


def _state_limit(max_states: int) -> int:
    return parse_integer(max_states, "max_states", least=1)


def _board(board: BoardLike | None) -> Board | None:
    return None if board is None else parse_board(board)


def _stars(stars: Iterable[SquareLike], board: Board) -> list[Square]:
    if isinstance(stars, str):
        return parse_squares_on(board, stars)
    if not isinstance(stars, Iterable):
        raise InputError(f"stars must be a list of squares, not {quoted(stars)}")
    return [square_on(board, star) for star in stars]


def _goal(text: str, start: Setup, board: Board | None, define: Definitions) -> Setup:
    """A list of men stands on the start's board; a diagram must draw the same one."""
    is_diagram = isinstance(text, str) and "/" in text
    goal = parse_setup(text, board if is_diagram else start.board, define)
    if (goal.width, goal.height) != (start.width, start.height):
        raise InputError(f"the start is on a {start.board} board, but the goal is on {goal.board}")
    return goal
