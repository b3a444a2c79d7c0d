"""`reach`: how a man gets somewhere in a real position."""

from collections.abc import Callable
from functools import partial
from typing import cast

from chessroute.api.reading import PositionLike, chess_square, position_from
from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_HELPERS, MAX_MANOEUVRE_STATES
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import parse_integer
from chessroute.model.square import SquareLike
from chessroute.positions.goals import TACTICAL_GOALS, Goal, TacticalGoal
from chessroute.positions.journey import Rules
from chessroute.positions.manoeuvre import Reach
from chessroute.positions.reach.solve import solve_reach
from chessroute.positions.safety import SAFETY_LEVELS, Safety
from chessroute.reading.position import Position


def reach(
    position: PositionLike,
    target: SquareLike | None = None,
    *,
    start: SquareLike | None = None,
    safety: Safety = "exchange",
    captures: bool = False,
    helpers: int = 0,
    game: int | None = None,
    move: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    max_states: int = MAX_MANOEUVRE_STATES,
) -> Reach:
    """The shortest safe manoeuvre of each man of the side to move, or of the one on `start`.

    `target` is a square, "check", "mate" or "fork". With none, the man on `start` gets a manoeuvre to every
    square within its reach. The other side stands still. `captures` allows captures before the last move,
    and `helpers` is how many moves other men may make. `game`, `move`, `language` and `encoding` are as
    in `read_positions`.

    >>> reach("1. e4 e5", "f5", start="g1").manoeuvres[0].notation
    'Ng1–e2–g3–f5'
    """
    answer = reach_solver(
        target, start=start, safety=safety, captures=captures, helpers=helpers, max_states=max_states
    )
    return answer(position_from(position, game=game, move=move, language=language, encoding=encoding))


def reach_solver(
    target: object, *, start: object, safety: object, captures: object, helpers: object, max_states: object
) -> Callable[[Position], Reach]:
    """The query checked once, to be put to any number of positions."""
    rules = _rules(safety, captures, helpers, max_states)
    goal, origin = _goal(target), None if start is None else chess_square(start)
    if goal is None and origin is None:
        raise InputError(
            "give a target", Remedy("{} alone gives a map of where that man can go", Option("start"))
        )
    return partial(solve_reach, origin, goal, rules)


def _rules(safety: object, captures: object, helpers: object, max_states: object) -> Rules:
    if not isinstance(safety, str) or safety.lower() not in SAFETY_LEVELS:
        raise InputError(f"safety must be ignore, exchange or strict, not {quoted(safety)}")
    if not isinstance(captures, int):
        raise InputError(f"captures must be True or False, not {quoted(captures)}")
    spare = parse_integer(helpers, "helpers", least=0)
    if spare > MAX_HELPERS:
        raise LimitError(f"{spare} helpers are past the limit of {MAX_HELPERS}")
    states = parse_integer(max_states, "max_states", least=1)
    return Rules(cast(Safety, safety.lower()), bool(captures), spare, states)


def _goal(target: object) -> Goal | None:
    if isinstance(target, str) and target.strip().isalpha():
        if target.strip().lower() not in TACTICAL_GOALS:
            raise InputError(f"the target {quoted(target)} is not a square, check, mate or fork")
        return cast(TacticalGoal, target.strip().lower())
    return None if target is None else chess_square(target)
