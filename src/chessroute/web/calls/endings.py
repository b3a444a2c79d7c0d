"""What the Endings view needs solved: the worth of each move, and the squares that matter to the kings."""

from dataclasses import replace
from functools import reduce

from chessroute.endings.answer import solve_state
from chessroute.endings.pawns.solver import UndecidedError
from chessroute.endings.replay import Replay, move_code
from chessroute.endings.resistance import opponents_step
from chessroute.endings.results import Force, ForceOption
from chessroute.endings.state import is_royal
from chessroute.endings.tables.store import TooManyPositionsError
from chessroute.files.tables import Record
from chessroute.model.errors import InputError, LimitError
from chessroute.model.numbers import plural
from chessroute.model.square import Square
from chessroute.model.step import Color
from chessroute.web.calls.endings_setup import kingless_sides, replay_in, step_json
from chessroute.web.calls.fields import Fields


def worths(fields: Fields) -> Record:
    """`best` is the move that the user's opponent would make."""
    replay = replay_in(fields)
    found = replace(_solved(replay), move=replay.number)
    best = opponents_step(found, replay)
    return {
        "headline": _headline(found, replay),
        "winner": found.winner,
        "line": _line_of(found, replay),
        "fifty_moves": found.fifty_moves,
        "best": best and move_code(best),
        "options": [*(_option_json(found, option) for option in found.options), *_unproved_options(found)],
    }


def kings_squares(fields: Fields) -> Record:
    """The corresponding squares with their numbers, or the key squares if that is the `kind`."""
    are_keys = fields.text("kind") == "key"
    found = _solved(replay_in(fields), corresponding=not are_keys, key_squares=are_keys)
    numbers: dict[Square, dict[Color, str]] = {square: {} for square in found.key_entries}
    for color, labels in found.square_numbers.items():
        for square, label in labels.items():
            numbers.setdefault(square, {})[color] = label
    note = _key_squares_note(found) if are_keys else _pairs_note(found)
    if found.squares_incomplete:
        note += " There may be more, since not every placement of the kings is decided."
        note += " The goal of promoting first decides more." * (found.goal == "mate")
    return {"squares": [{"square": at, "numbers": each} for at, each in numbers.items()], "note": note}


def _key_squares_note(found: Force) -> str:
    king = f"{str(found.key_side).title()}'s king"
    if not found.key_squares:
        return f"No key square of {king} is found."
    beyond = len(found.key_squares) - len(found.key_entries)
    note = f"On a star, {king} wins whoever is to move: {' '.join(map(str, found.key_entries))}."
    return note + f" It also does on {plural(beyond, 'square')} beyond." * bool(beyond)


def _pairs_note(found: Force) -> str:
    if not found.groups:
        return (
            "No corresponding squares are found. Two squares count only if whoever must move there, White or"
            " Black, gets a worse result. A side that can hand the move back, by triangulation or with a"
            " spare move, loses only time, though a book may number such squares too."
        )
    return "With each king on the same number in his own colour, whoever must move does worse."


def _solved(replay: Replay, *, corresponding: bool = False, key_squares: bool = False) -> Force:
    if replay.end:
        raise InputError("the game is over")
    try:
        return solve_state(replay.state, replay.goal, corresponding=corresponding, key_squares=key_squares)
    except TooManyPositionsError:
        # The count of positions stops at the limit, so it would make any ending look a little too large.
        cause = f"these {len(replay.state.setup.men)} men are past the limit for this board"
        raise LimitError(f"{cause}; take men off, or make the board smaller") from None
    except UndecidedError as error:
        way_out = "the goal of promoting first decides more" if replay.goal == "mate" else "take a pawn off"
        raise LimitError(f"{error.message.cause}; {way_out}") from None


def _headline(found: Force, replay: Replay) -> str:
    """A draw has no end of its own, so whoever holds one is told when there is no more to prove."""
    if found.goal == "mate" and found.winner is None:
        if all(map(is_royal, replay.state.setup.men.values())):
            return "Draw: only the kings are left"
        if kingless := kingless_sides(replay.state):
            return f"Draw: {kingless[0].title()} has no king to be mated, and cannot force mate"
        if sum(each.state == replay.state for each in replay.history()) >= 3:
            return "Draw: the position has come three times"
    return found.headline


def _line_of(found: Force, replay: Replay) -> list[str]:
    """Best play, move by move. If it ends the game with no winner, as in a stalemate, it says how."""
    line = [words.replace("...", "…") for words in found.numbered()]
    if found.winner is None:
        end = reduce(Replay.after, map(move_code, found.steps), replay).end
        line += [f"({end[1]})"] if end else []
    return line


def _option_json(found: Force, option: ForceOption) -> Record:
    """`outcome` is for the side that moves."""
    outcome = "draw" if option.winner is None else "win" if option.winner == found.state.turn else "loss"
    return step_json(option.step) | {
        "notation": option.notation,
        "outcome": outcome,
        "moves": option.moves,
        "label": found.label(option.winner, option.moves),
        "is_only": option.is_only,
        "spoils": option.winner != found.winner,
        "remark": _remark(found, option, outcome),
    }


def _unproved_options(found: Force) -> list[Record]:
    words = {"outcome": "unproved", "label": "not proved", "remark": "has no proved result"}
    steps = zip(found.undecided, found.undecided_notations, strict=True)
    return [step_json(step) | {"notation": notation} | words for step, notation in steps]


def _remark(found: Force, option: ForceOption, outcome: str) -> str:
    """What to tell a player of the move, as the rest of a sentence that begins with it."""
    is_winning = found.winner == found.state.turn
    if option.winner != found.winner:
        if is_winning:
            return "throws the win away" if outcome == "draw" else "turns a win into a loss"
        return "throws the draw away" if found.goal == "mate" else f"lets {str(option.winner).title()} win"
    if option.is_only:
        return f"is the only move that {'wins' if is_winning else 'holds'}"
    if outcome == "draw":
        return "holds"
    if found.moves is None or option.moves is None:
        return "keeps the win" if is_winning else "loses, as every move did"
    if gap := abs(option.moves - found.moves):
        gap_words = plural(gap, "move")
        return (
            f"still wins, but takes {gap_words} longer"
            if is_winning
            else f"loses {gap_words} sooner than need be"
        )
    return "is as quick as can be" if is_winning else "holds out longest"
