"""The Endings view's positions: reading one, changing its board or its men, and playing moves from it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_uppercase
from typing import cast

from chessroute.api.endings import pasted_state
from chessroute.endings.answer import check_possible
from chessroute.endings.goals import NAMED_GOALS, ForceGoal
from chessroute.endings.replay import Replay, move_code
from chessroute.endings.state import EndingState, is_royal
from chessroute.files.tables import Record
from chessroute.model.board import Board, is_size, parse_board, with_blocked
from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_SHOWN_PLIES
from chessroute.model.piece import Piece
from chessroute.model.piece_names import ORTHODOX_LETTERS
from chessroute.model.setup import Chessman, Setup, parse_letters, setup_board
from chessroute.model.square import Square, parse_square
from chessroute.model.step import Color, Step
from chessroute.model.words import word_list
from chessroute.render.picture import Man
from chessroute.web.calls.controls import for_the_page
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.men import man_json

_COLORS: tuple[Color, ...] = ("white", "black")
# Not at every comma, since leaper:1,4 has one.
_BETWEEN_DEFINITIONS = re.compile(r"[\s,;]+(?=\w+\s*=)")


def read_setup(fields: Fields) -> Record:
    """The position and its fairy men as a link holds them, on a board of `size`, and with the piece `add`."""
    letters, state = _letters_in(fields), _state_in(fields)
    men = state.setup.men
    if "size" in fields.values:
        state = EndingState(_resized(state.setup, _board_sized(fields.text("size"))), state.turn)
    lost = [f"the {man} on {square}" for square, man in men.items() if square not in state.setup.men]
    letter = ""
    if fields.text("add"):
        piece = Piece.parse(fields.text("add"))
        letter = _letter_for(piece, letters)
        letters[letter] = piece
    passed = f" - {state.passed}" if state.passed else ""
    fairies = (f"{key}={piece}" for key, piece in letters.items() if ORTHODOX_LETTERS.get(key) != piece.name)
    return {
        "position": f"{state.setup} {state.turn[0]}{passed}",
        "define": " ".join(fairies),
        "added": letter,
        "lost": f"the smaller board has lost {word_list(lost)}" if lost else "",
    }


def play_moves(fields: Fields) -> Record:
    """The `record` of the moves, and the board after `ply` of them.

    A position that cannot be played has an `obstacle`, and moves that stop short have a `fault`.
    """
    state, obstacle, fault = _state_in(fields), None, None
    replays: list[Replay] = []
    try:
        replays.append(_first_replay(fields, state))
        for code in _codes_in(fields):
            replays.append(replays[-1].after(code))
    except (InputError, LimitError) as error:
        fault, obstacle = (error.message, None) if replays else (None, error.message)
    found = {
        "palette": [
            _man_json(Chessman(piece, color, letter))
            for color in _COLORS
            for letter, piece in _letters_in(fields).items()
        ],
        "first_turn": state.turn,
        "target": _marked_square(fields, "target", state.setup.board.is_open),
        "obstacle": obstacle and for_the_page(obstacle),
        "fault": fault and for_the_page(fault),
        "record": [_record_entry(each) for each in replays[1:]],
    }
    if not replays:
        traveller = _marked_square(fields, "start", state.setup.men.__contains__)
        return found | _board_json(state) | {"ply": 0, "legal": [], "traveller": traveller}
    ply = fields.text("ply")
    replays = replays[: int(ply) + 1] if re.fullmatch("[0-9]{1,9}", ply) else replays
    return found | _board_json(replays[-1].state) | _play_json(replays)


def replay_in(fields: Fields) -> Replay:
    """The position after all the moves."""
    replay = _first_replay(fields, _state_in(fields))
    for code in _codes_in(fields):
        replay = replay.after(code)
    return replay


def kingless_sides(state: EndingState) -> list[Color]:
    kings = {man.color for man in state.setup.men.values() if is_royal(man)}
    return [color for color in _COLORS if color not in kings]


def step_json(step: Step) -> Record:
    return {"code": move_code(step), "start": step.start, "target": step.target, "promotion": step.promotion}


def _letters_in(fields: Fields) -> dict[str, Piece]:
    return parse_letters([*filter(None, _BETWEEN_DEFINITIONS.split(fields.text("define").strip(" ,;")))])


def _state_in(fields: Fields) -> EndingState:
    text, letters = fields.text("position").strip(), _letters_in(fields)
    if not text:
        raise InputError("there is no position; write a FEN, or a list of men such as Kf6,Ra1,kh8")
    return pasted_state(text, _board_sized(fields.text("board") or "8"), letters)


def _board_sized(size: str) -> Board:
    if not is_size(size):
        raise InputError(f"{quoted(size)} is not a board; write a size such as 8x8 or 10")
    return setup_board(parse_board(size))


def _codes_in(fields: Fields) -> Iterator[str]:
    codes = fields.text("moves").split()
    yield from codes[:MAX_SHOWN_PLIES]
    if len(codes) > MAX_SHOWN_PLIES:
        raise LimitError(f"the play is past the page's limit of {MAX_SHOWN_PLIES:,} half-moves")


def _first_replay(fields: Fields, state: EndingState) -> Replay:
    check_possible(state)
    if (goal := _goal_in(fields)) == "mate":
        _check_mate_is_in_question(state)
    if goal != "square":
        return Replay(cast(ForceGoal, goal), state)
    if (traveller := _marked_square(fields, "start", state.setup.men.__contains__)) is None:
        raise InputError("choose the traveller: the man who must get to a square")
    if (target := _marked_square(fields, "target", state.setup.board.is_open)) is None:
        raise InputError("choose the target: the square that he must get to")
    return Replay(target, replace(state, traveller=traveller))


def _check_mate_is_in_question(state: EndingState) -> None:
    """A side may do without a king, as long as it has men with which to mate the other's."""
    kingless, colors = kingless_sides(state), {man.color for man in state.setup.men.values()}
    if len(kingless) == 2:
        raise InputError("neither side has a king to be mated; add one, or choose another goal")
    if kingless and kingless[0] not in colors:
        raise InputError(f"{kingless[0].title()} has no king to be mated; add one, or choose another goal")


def _goal_in(fields: Fields) -> str:
    if (goal := fields.text("goal")) not in (*NAMED_GOALS, "square"):
        raise InputError(f"the goal {quoted(goal)} is not mate, capture, promote or square")
    return goal


def _marked_square(fields: Fields, key: str, fits: Callable[[Square], bool]) -> Square | None:
    """The start or the target of a goal that is a square, if it still fits the position."""
    if _goal_in(fields) != "square" or not fields.text(key):
        return None
    square = parse_square(fields.text(key))
    return square if fits(square) else None


def _resized(setup: Setup, board: Board) -> Setup:
    holes = [square for square in setup.board.blocked if square in board]
    return Setup(with_blocked(board, holes), {at: man for at, man in setup.men.items() if at in board})


def _letter_for(piece: Piece, letters: dict[str, Piece]) -> str:
    """The letter that it has, or else a free one, from its name if that can be."""
    own = (letter for letter, each in letters.items() if each.name == piece.name)
    free = (sign for sign in piece.name.upper() + ascii_uppercase if sign.isalpha() and sign not in letters)
    if letter := next(own, None) or next(free, None):
        return letter
    raise LimitError("every letter stands for a piece already")


def _man_json(man: Chessman) -> Record:
    return man_json(Man(man.piece.name, man.color, man.letter)) | {"symbol": man.symbol}


def _board_json(state: EndingState) -> Record:
    setup = state.setup
    return {
        "width": setup.width,
        "height": setup.height,
        "holes": sorted(setup.board.blocked),
        "men": [_man_json(man) | {"square": square} for square, man in setup.men.items()],
        "turn": state.turn,
        "passed": state.passed,
    }


def _record_entry(replay: Replay) -> Record:
    assert replay.step
    color = replay.step.color
    number = replay.number - (color == "black")
    return step_json(replay.step) | {"san": replay.notation, "side": color, "number": number}


def _play_json(replays: list[Replay]) -> Record:
    """Only kings have moved since `settled_ply`, so the squares that matter to them are as they were then."""
    last, state = replays[-1], replays[-1].state
    kings = [at for at, man in state.setup.men.items() if is_royal(man) and man.color == state.turn]
    others = [{at: man for at, man in each.state.setup.men.items() if not is_royal(man)} for each in replays]
    return {
        "ply": len(replays) - 1,
        "settled_ply": others.index(others[-1]),
        "traveller": state.traveller,
        "legal": [step_json(step) for step in last.legal_steps],
        "checks": kings if state.is_in_check(state.turn) else [],
        "end": last.end and {"winner": last.end[0], "headline": last.end[1]},
    }
