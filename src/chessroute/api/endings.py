"""`force` and `describe_ending`: play against an opponent who moves."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from chessroute.endings.answer import check_possible, solve_state
from chessroute.endings.goals import NAMED_GOALS, ForceGoal
from chessroute.endings.material import ending_report, parse_material
from chessroute.endings.results import EndingReport, Force
from chessroute.endings.state import PAWN, EndingState, opponent
from chessroute.model.board import CHESSBOARD, Board, BoardLike, parse_board, square_on
from chessroute.model.errors import InputError, quoted
from chessroute.model.limits import MAX_ENDING_STATES
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import parse_integer
from chessroute.model.setup import Definitions, Setup, parse_letters, parse_setup, setup_board
from chessroute.model.square import Square, SquareLike
from chessroute.model.step import Color, Step, color_name
from chessroute.positions.board import square_at

if TYPE_CHECKING:
    from chessroute.api.reading import PositionLike

_LIST = re.compile(r"[\s,;]*(?:(?:[A-Za-z]{2,3}[0-9]+(?:\s+|$))+|[A-Za-z]{2,3}[0-9]+\s*[,;][^/]*)")
_ROWS = r"[A-Za-z0-9.#…]+/|[A-Za-z0-9.#…]*(?:\s*/\s*[A-Za-z0-9.#…]+)+/?"
_FIELDS = (
    r"(?P<turn>[wb])(?:\s+(?P<castling>[-A-Za-z]+)(?:\s+(?P<passed>-|[a-z]+[0-9]+)"
    r"(?:\s+(?P<clock>[0-9]{1,9})(?:\s+[0-9]+)?)?)?)?"
)
_DIAGRAM = re.compile(rf"\s*(?P<rows>{_ROWS})(?:\s+{_FIELDS})?\s*")
_CHESS_ROWS = re.compile(r"[KQRBNPkqrbnp1-8]+(?:/[KQRBNPkqrbnp1-8]+){7}")
_FILE_NAME = re.compile(r".*\.(?i:pgn|fen|epd|json|txt|csv|gz|bz2|xz|zst|zip)")
_COLORS: dict[str, Color] = {"white": "white", "w": "white", "black": "black", "b": "black"}


class _Given(NamedTuple):
    """The position that is asked about, with its count of quiet half-moves and its place in a game."""

    state: EndingState
    clock: int = 0
    origin: Mapping[str, Any] = {}


def force(
    position: "PositionLike",
    goal: SquareLike = "mate",
    *,
    start: SquareLike | None = None,
    turn: Color | None = None,
    board: BoardLike | None = None,
    define: Definitions = None,
    corresponding: bool = False,
    key_squares: bool = False,
    game: int | None = None,
    move: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    max_states: int = MAX_ENDING_STATES,
) -> Force:
    """Who can force the goal against any defence, in how many moves, and what each legal move is worth.

    `position` is anything that `reach` reads, or a setup as `collect` reads it, with White to move unless
    `turn` says otherwise. `goal` is "mate", "capture", "promote", or a square for the man on `start`.
    `corresponding` and `key_squares` add those squares of the kings, with all other men where they stand.
    `game`, `move`, `language` and `encoding` are as in `read_positions`.

    >>> force("Kf6,Ra1,kh8").headline
    'White mates in 2 moves, whatever Black does'
    """
    limit, letters = parse_integer(max_states, "max_states", least=1), parse_letters(define)
    chosen = None if board is None else parse_board(board)
    if isinstance(position, str) and is_setup(position, is_variant=board is not None or bool(define)):
        if game is not None or move is not None:
            raise InputError("a setup is one position, so there is no game or move to pick in it")
        state, clock, origin = _from_setup(position, chosen, letters)
    else:
        reading = {"game": game, "move": move, "language": language, "encoding": encoding}
        state, clock, origin = _from_chess(position, chosen, letters, **reading)
    if turn is not None and (color := _color(turn)) != state.turn:
        state, origin = EndingState(state.setup, color), {}
    check_possible(state)
    aim = _goal(goal, state.setup.board)
    state = replace(state, traveller=_traveller(start, aim, state.setup))
    answer = solve_state(
        state, aim, clock=clock, corresponding=corresponding, key_squares=key_squares, max_states=limit
    )
    return replace(answer, **origin)


def describe_ending(
    material: str,
    *,
    board: BoardLike = CHESSBOARD,
    define: Definitions = None,
    max_states: int = MAX_ENDING_STATES,
) -> EndingReport:
    """The longest mate and the share of wins for White's men against Black's, with White to move.

    >>> describe_ending("KRvK").longest_mate
    16
    """
    men = parse_material(material, parse_letters(define))
    limit = parse_integer(max_states, "max_states", least=1)
    return ending_report(men, setup_board(parse_board(board)), limit)


def is_setup(text: str, *, is_variant: bool) -> bool:
    """Whether the text is a list of men or a diagram.

    A whole FEN is left to the reader of chess, unless the board or the men are those of a variant.
    """
    diagram = _DIAGRAM.fullmatch(text)
    if diagram and not is_variant and diagram["turn"] and _CHESS_ROWS.fullmatch(diagram["rows"]):
        widths = {
            sum(int(sign) if sign.isdigit() else 1 for sign in row) for row in diagram["rows"].split("/")
        }
        if 8 in widths and not re.search("[0-9]{2}", diagram["rows"]):
            return False
    if not (diagram or _LIST.fullmatch(text)) or _FILE_NAME.fullmatch(text):
        return False
    try:
        return not Path(text).is_file()
    except OSError:
        return True


def pasted_state(text: str, board: BoardLike, define: Definitions) -> EndingState:
    """The position in text that is never a file's name. Only a list of men stands on `board`."""
    from chessroute.api.reading import Pasted

    if _DIAGRAM.fullmatch(text):
        return _from_setup(text, None, define).state
    if _LIST.fullmatch(text):
        return _from_setup(text, parse_board(board), define).state
    return _from_chess(Pasted(text), None, define).state


def diagram_size(text: str, define: Definitions) -> Board | None:
    """The board that a setup draws, if it is a diagram."""
    diagram = _DIAGRAM.fullmatch(text)
    return parse_setup(diagram["rows"], define=define).board if diagram else None


def _from_setup(text: str, board: Board | None, letters: Definitions) -> _Given:
    diagram = _DIAGRAM.fullmatch(text)
    if diagram is None:
        return _Given(EndingState(parse_setup(text, board, letters)))
    if diagram["castling"] not in (None, "-"):
        raise _castling()
    state = EndingState(parse_setup(diagram["rows"], board, letters), _color(diagram["turn"] or "w"))
    if diagram["passed"] not in (None, "-"):
        state = _after_double_step(state, square_on(state.setup.board, diagram["passed"]))
    return _Given(state, int(diagram["clock"] or 0))


def _from_chess(
    position: "PositionLike", board: Board | None, letters: Definitions, **reading: Any
) -> _Given:
    from chessroute.api.reading import position_from

    found = position_from(position, **reading)
    if found.board.clean_castling_rights():
        raise _castling()
    setup = parse_setup(found.board.board_fen(), board, letters)
    state = EndingState(setup, color_name(found.board.turn))
    if found.board.has_pseudo_legal_en_passant():
        state = _after_double_step(state, square_at(cast(int, found.board.ep_square)))
    return _Given(state, found.board.halfmove_clock, found.origin())


def _after_double_step(state: EndingState, crossed: Square) -> EndingState:
    """The same position, as it is when a pawn has just crossed that square."""
    color, setup = opponent(state.turn), state.setup
    ahead, second_rank = (1, 1) if color == "white" else (-1, setup.height - 2)
    start, target = (Square(crossed.x, crossed.y + steps * ahead) for steps in (-1, 1))
    pawn = setup.men.get(target)
    is_clear = all(setup.board.is_open(square) and square not in setup.men for square in (start, crossed))
    if pawn is None or (pawn.piece, pawn.color) != (PAWN, color) or start.y != second_rank or not is_clear:
        raise InputError(f"no pawn has just passed {crossed}, so it cannot be the square for en passant")
    before = EndingState(setup.after(Step(PAWN.name, color, target, start)), color)
    return before.after(Step(PAWN.name, color, start, target))


def _castling() -> InputError:
    return InputError("castling is still possible, and endings are solved without it; write - for its rights")


def _color(turn: object) -> Color:
    if not isinstance(turn, str) or turn.lower() not in _COLORS:
        raise InputError(f"turn must be white or black, not {quoted(turn)}")
    return _COLORS[turn.lower()]


def _goal(goal: object, board: Board) -> ForceGoal:
    if isinstance(goal, str) and goal.strip().isalpha():
        if goal.strip().lower() not in NAMED_GOALS:
            raise InputError(f"the goal {quoted(goal)} is not mate, capture, promote or a square")
        return cast(ForceGoal, goal.strip().lower())
    if (target := square_on(board, goal)) in board.blocked:
        raise InputError(f"the goal {target} is a missing square")
    return target


def _traveller(start: object, goal: ForceGoal, setup: Setup) -> Square | None:
    if not isinstance(goal, Square):
        if start is not None:
            raise InputError(
                f"a start is for the man who must get to a square, so it does not go with {goal}"
            )
        return None
    if start is None:
        raise InputError(
            f"no man is chosen to get to {goal}", Remedy("name his square with {}", Option("start"))
        )
    if (square := square_on(setup.board, start)) not in setup.men:
        raise InputError(f"no man stands on {square}")
    return square
