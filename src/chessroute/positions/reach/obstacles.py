"""Why there is no manoeuvre, and what would allow one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import chess

from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_HELPERS
from chessroute.model.messages import Message, Option, Remedy
from chessroute.model.numbers import plural
from chessroute.model.step import color_name
from chessroute.model.words import word_list
from chessroute.positions.board import man_on, played, side_name, with_turn
from chessroute.positions.journey import Rules
from chessroute.positions.manoeuvre import manoeuvre_of
from chessroute.positions.reach.query import ReachQuery
from chessroute.positions.reach.search import MoveList
from chessroute.positions.safety import SAFETY_LEVELS, attackers_of, is_safe_move

# A hint is a courtesy, and must not take long.
_STATES_FOR_A_HINT = 2000
_MOST_WALLS_NAMED = 4
_TACTIC_VERBS = {"check": "give check", "mate": "give mate", "fork": "fork two men"}


class Obstacle(NamedTuple):
    reason: str
    message: str


def obstacle_to(query: ReachQuery) -> Obstacle:
    """The plainest cause of a query's having no answer."""
    if obstacle := next(chain(_plain_causes(query), _rules_in_the_way(query)), None):
        return obstacle
    way_out, in_check = _way_out(query), query.board.is_check()
    cause = Message(_cannot(query, " after answering the check" * in_check) + _confinement(query), *way_out)
    return Obstacle("in_check" if in_check else "blocked" if way_out else "unreachable", cause)


def _plain_causes(query: ReachQuery) -> Iterator[Obstacle]:
    board, goal = query.board, query.goal
    side, enemy = side_name(board.turn), side_name(not query.color)
    if board.is_checkmate() or (query.color == board.turn and board.kings and board.is_stalemate()):
        ending = "checkmated" if board.is_check() else "left without a legal move"
        earlier = [Remedy("{} picks an earlier position", Option("move"))] if board.move_stack else []
        yield Obstacle("game_over", Message(f"{side} is {ending}", *earlier))
    if query.color != board.turn and board.is_check():
        yield Obstacle("in_check", f"{side} is in check, so {side_name(query.color)} cannot move")
    if goal in ("check", "mate") and board.king(not query.color) is None:
        yield Obstacle("no_king", f"{enemy} has no king")
    if isinstance(goal, int) and goal == board.king(not query.color):
        yield Obstacle("target_blocked", f"{man_on(board, goal)} cannot be captured")
    if query.start is None or not isinstance(goal, int):
        return
    bishop = board.piece_type_at(query.start) == chess.BISHOP
    if bishop and (chess.BB_DARK_SQUARES & (1 << query.start | 1 << goal)).bit_count() == 1:
        message = f"{_who(query)} keeps to one colour, and {chess.square_name(goal)} is of the other"
        yield Obstacle("wrong_color", message)


def _rules_in_the_way(query: ReachQuery) -> Iterator[Obstacle]:
    board, goal, rules = query.board, query.goal, query.rules
    for level in reversed(SAFETY_LEVELS[: SAFETY_LEVELS.index(rules.safety)]):
        if found := _soonest(query, Rules(level)) or _soonest(query, replace(rules, safety=level)):
            reason, message = _unsafe_stop(query, found[1])
            yield Obstacle(reason, Message(message, _allowing(Option("safety", level), board, found)))
    if isinstance(goal, int) and board.color_at(goal) == query.color:
        yield _with_way_out(query, "target_blocked", f"{man_on(board, goal)} stands on the target")
    if query.start is None:
        return
    if isinstance(goal, int) and query.start == board.king(query.color):
        enemy_turn = with_turn(board, not query.color)
        if attackers_of(enemy_turn, goal):
            yield _with_way_out(query, "guarded", _guarded(enemy_turn, goal))
    own_turn = with_turn(board, query.color)
    if board.is_check() and not any(board.generate_legal_moves(1 << query.start)):
        yield _with_way_out(query, "in_check", f"{_who(query)} cannot answer the check")
    if own_turn.is_pinned(query.color, query.start):
        pinner = _pinner(own_turn, query.start)
        yield _with_way_out(query, "pinned", f"{_who(query)} is pinned by {man_on(board, pinner)}")


def _confinement(query: ReachQuery) -> str:
    """A clause on what keeps one man from a square, even by unsafe stops."""
    board, start = query.board, query.start
    if start is None or not isinstance(query.goal, int) or board.is_check():
        return ""
    if query.rules.helpers or query.rules.captures:
        return ""
    man, others = board.piece_at(start), board.copy(stack=False)
    others.remove_piece_at(start)
    region, walls = [start], chess.BB_EMPTY
    for square in region:
        others.set_piece_at(square, man)
        reached = _steps_from(others, square)
        others.remove_piece_at(square)
        walls |= reached & others.occupied
        region += [each for each in chess.scan_forward(reached & ~others.occupied) if each not in region]
    if board.piece_type_at(start) == chess.PAWN:
        if 1 << region[-1] & chess.BB_BACKRANKS or query.goal in region:
            return ""
    elif query.goal in region or walls & 1 << query.goal:
        is_king = start == board.king(query.color)
        return f": every way there {'passes an attacked square' if is_king else 'gives check too soon'}"
    if 0 < walls.bit_count() <= _MOST_WALLS_NAMED:
        return f": it is shut in by {word_list([man_on(board, each) for each in chess.scan_forward(walls)])}"
    return f": other men shut it in, with {plural(len(region) - 1, 'square')} to go to" * bool(walls)


def _steps_from(board: chess.Board, square: chess.Square) -> chess.Bitboard:
    """The squares that the man there would go to next, if no other stood on them."""
    if board.piece_type_at(square) != chess.PAWN:
        return board.attacks_mask(square)
    shift = chess.shift_up if board.color_at(square) else chess.shift_down
    return shift(1 << square)


def _with_way_out(query: ReachQuery, reason: str, cause: str) -> Obstacle:
    return Obstacle(reason, Message(cause, *_way_out(query)))


def _unsafe_stop(query: ReachQuery, line: MoveList) -> Obstacle:
    """Blames the line's last unsafe stop, since if that is the target, no detour would help."""
    steps = list(zip(line, played(query.board, line), strict=True))
    move, after = next(
        (move, after)
        for move, (before, after) in reversed(steps)
        if not is_safe_move(before, move, query.rules.safety)
    )
    guarded = _guarded(after, move.to_square)
    if move is line[-1] and isinstance(query.goal, int):
        return Obstacle("guarded", guarded)
    return Obstacle("unsafe", f"{_cannot(query, ' by safe squares')}: on the way, {guarded}")


def _guarded(board: chess.Board, square: chess.Square) -> str:
    """In words, which men of the side to move guard the square."""
    guards = [man_on(board, guard) for guard in chess.scan_forward(attackers_of(board, square))]
    return f"{chess.square_name(square)} is guarded by {word_list(guards)}"


def _way_out(query: ReachQuery) -> list[Remedy]:
    """The least change of rules that allows a manoeuvre, if there is one."""
    rules = query.rules
    changes = {
        Option("helpers", n): replace(rules, helpers=n) for n in range(rules.helpers + 1, MAX_HELPERS + 1)
    }
    if not rules.captures:
        changes[Option("captures", True)] = replace(rules, captures=True)
    # Trying each change for every man would take longer than the query itself.
    for option, changed in changes.items() if query.start is not None else ():
        if found := _soonest(query, changed):
            return [_allowing(option, query.board, found)]
    return []


def _soonest(query: ReachQuery, rules: Rules) -> tuple[chess.Square, MoveList] | None:
    with suppress(LimitError):
        lines = replace(query, rules=replace(rules, max_states=_STATES_FOR_A_HINT)).lines()
        return lines[0] if lines else None
    return None


def _allowing(option: Option, board: chess.Board, found: tuple[chess.Square, MoveList]) -> Remedy:
    return Remedy(f"{{}} allows {manoeuvre_of(board, *found).notation}", option)


def _pinner(board: chess.Board, pinned: chess.Square) -> chess.Square:
    king = board.king(board.turn)
    assert king is not None
    uncovered = board.attackers_mask(not board.turn, king, board.occupied & ~(1 << pinned))
    return chess.msb(uncovered & ~board.checkers_mask())


def _who(query: ReachQuery) -> str:
    return "" if query.start is None else man_on(query.board, query.start)


def _cannot(query: ReachQuery, manner: str) -> str:
    """In words, what cannot be done. It says how many helpers were tried, since more might do it."""
    goal = query.goal
    if isinstance(goal, int):
        deed = f"reach {chess.square_name(goal)}"
    else:
        deed = _TACTIC_VERBS[goal] if goal else "go anywhere"
    deed += manner
    if helpers := query.rules.helpers:
        deed += f" with at most {plural(helpers, 'move')} by helpers"
    elif query.board.occupied_co[query.color].bit_count() > 1:
        deed += " with no move by helpers"
    if query.start is None:
        return f"no {color_name(query.color)} man can {deed}"
    return f"{_who(query)} cannot {deed}"
