"""A coach's own puzzles, from a text file with one on each line: `SETUP SQUARES | NAME`."""

import re
from collections.abc import Mapping
from contextvars import copy_context
from math import inf
from string import ascii_lowercase
from time import monotonic

from chessroute.files.text import PathLike, read_lines, source_name
from chessroute.model.board import Board, parse_squares_on
from chessroute.model.errors import ChessrouteError, InputError, LimitError, quoted
from chessroute.model.limits import MAX_PUZZLE_NAME
from chessroute.model.piece import Piece
from chessroute.model.setup import Setup, parse_setup
from chessroute.model.square import Square
from chessroute.notices import notify
from chessroute.progress import Watcher, report, watched
from chessroute.puzzles.kinds import SheetKind
from chessroute.puzzles.puzzle import Puzzle
from chessroute.puzzles.sheets.generate import check_number
from chessroute.puzzles.solution import Scene, Solution

_PATIENCE_SECONDS = 5
# A diagram may begin with #, so a comment's first word has no slash.
_COMMENT = re.compile(r"#[^/\s]*+(?!/)")
# Above the first puzzle, a line with nothing like a square or a diagram in it is a title or a header.
_SIGN_OF_A_PUZZLE = re.compile(r"[A-Za-z][0-9]|/")
_DIAGRAM = re.compile(
    r"""[^\s,;/]*+ / [^\s,;]*+
    (?:\s+ (?P<turn>[wb])\b (?:\s+ [-A-Za-z]+ \s+ (?:-|[a-h][36]) (?:\s+ [0-9]++ (?!,[0-9])){0,2})? )?""",
    re.VERBOSE,
)
# A man's word has one more letter than a square's. Past file z it may not, so a space ends the list.
_LIST_ON_A_WIDE_BOARD = re.compile(r"[^\s;]+")
_LIST = re.compile(r"(?:[A-Za-z]{2,}+[0-9]++[\s,;]*+)++")


def read_puzzles(
    path: PathLike,
    encoding: str | None,
    kind: SheetKind,
    board: Board,
    letters: Mapping[str, Piece],
    max_states: int,
) -> list[Puzzle]:
    """The file's puzzles, solved. `board` is for the setups that are written as lists."""
    # Every line is read before any is solved, so that a slip near the end is named at once.
    listed: list[tuple[str, Scene, str]] = []
    first_lines: dict[object, int] = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        # Spreadsheets quote cells, and pad rows with empty ones.
        text, _, name = (part.replace('"', " ").strip().strip(",; \t") for part in line.partition("|"))
        if not (text or name) or _COMMENT.match(text) or not (listed or _SIGN_OF_A_PUZZLE.search(text)):
            continue
        check_number(len(listed) + 1)
        place = f"line {number} of {source_name(path)}"
        if len(name) > MAX_PUZZLE_NAME:
            raise LimitError(f"{place}: the name is past the limit of {MAX_PUZZLE_NAME} characters")
        try:
            setup, squares = _parse(text, board, letters)
            if (first := first_lines.setdefault((str(setup), frozenset(squares)), number)) != number:
                notify(f"{place} repeats line {first}, and is left out")
            else:
                listed.append((place, kind.scene(setup, squares), name))
        except ChessrouteError as error:
            raise error.about(place) from None
    if not listed:
        raise InputError(f"{source_name(path)} holds no puzzle; write one on each line, such as: Ra1 a5 e5")
    puzzles: list[Puzzle] = []
    for place, scene, name in listed:
        report("solving puzzles", len(puzzles), len(listed))
        try:
            with watched(_watcher_for(place)):
                puzzles.append(Puzzle(kind.name, _solve(kind, scene, max_states, place), name=name))
        except ChessrouteError as error:
            raise error.about(place) from None
    return puzzles


def _solve(kind: SheetKind, scene: Scene, max_states: int, place: str) -> Solution:
    found = kind.solve(scene, max_states)
    if not isinstance(found, Solution):
        raise InputError(f"the puzzle has no solution: {found.message}")
    if not found.moves:
        raise InputError("the piece stands on its target already")
    if flaw := kind.flaw(scene):
        notify(f"{place}: {flaw}")
    return found


def _watcher_for(place: str) -> Watcher:
    """Pass progress on under the line's name, and give one notice if the line proves slow."""
    caller, due = copy_context(), monotonic() + _PATIENCE_SECONDS

    def watch(task: str, done: int, total: int | None) -> None:
        nonlocal due
        if monotonic() >= due:
            due = inf
            notify(f"{place} needs a long search, perhaps of many minutes; fewer men or stars are quicker")
        caller.run(report, f"{place}: {task}", done, total)

    return watch


def _parse(text: str, board: Board, letters: Mapping[str, Piece]) -> tuple[Setup, list[Square]]:
    is_wide = (board.width or 0) > len(ascii_lowercase)
    found = _DIAGRAM.match(text) or (_LIST_ON_A_WIDE_BOARD if is_wide else _LIST).match(text)
    if found is None:
        raise InputError(
            f"{quoted(text)} does not begin with a setup, such as Nb1,qd5 or n.n/.../N.N;"
            " begin a comment with #"
        )
    if found.groupdict().get("turn") == "b":
        raise InputError("the FEN has Black to move, but in a puzzle only White moves")
    # The board is for lists alone, so that one file can hold diagrams of any sizes too.
    setup = parse_setup(found[0], None if "/" in found[0] else board, letters)
    return setup, parse_squares_on(setup.board, text[found.end() :].lstrip(",; \t"))
