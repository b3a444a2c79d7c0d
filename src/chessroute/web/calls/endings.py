"""What the Endings view needs solved: the worth of each move, and the squares that matter to the kings."""

from dataclasses import replace

from chessroute.endings.answer import force_answer, solver_for
from chessroute.endings.replay import Replay, move_code
from chessroute.endings.results import Force, ForceOption
from chessroute.endings.tables.store import TooManyPositionsError
from chessroute.files.tables import Record
from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_ENDING_STATES
from chessroute.model.numbers import plural
from chessroute.web.calls.endings_setup import replay_in, step_json
from chessroute.web.calls.fields import Fields


def worths(fields: Fields) -> Record:
    """`best` is the move of a perfect player: the quickest win, the longest defence, or the best trap."""
    replay = replay_in(fields)
    found = replace(_solved(replay), move=replay.number)
    return {
        "headline": found.headline,
        "winner": found.winner,
        "line": [words.replace("...", "…") for words in found.numbered()],
        "fifty_moves": found.fifty_moves,
        "best": next((move_code(each.step) for each in found.options if each.winner == found.winner), None),
        "options": [*(_option_json(found, option) for option in found.options), *_unproved_options(found)],
    }


def _solved(replay: Replay) -> Force:
    if replay.end:
        raise InputError("the game is over")
    try:
        return force_answer(solver_for(replay.state, replay.goal, MAX_ENDING_STATES), replay.state)
    except TooManyPositionsError as error:
        raise LimitError(f"{error.message.cause}; take a man off, or make the board smaller") from None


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
