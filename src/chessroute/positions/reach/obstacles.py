"""Why there is no manoeuvre, and what would allow one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import chess

from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_HELPERS
from chessroute.positions.goals import Goal
from chessroute.positions.journey import Rules
from chessroute.positions.manoeuvre import color_name, man_on, manoeuvre_of, played, with_turn
from chessroute.positions.reach.search import Line, lines_from, shortest_line
from chessroute.positions.safety import LEVELS, attackers_of, is_safe_move

# A hint is a courtesy, and must not take long.
_STATES_FOR_A_HINT = 2000
_TACTIC_VERBS = {"check": "give check", "mate": "give mate", "fork": "fork two men"}


class Obstacle(NamedTuple):
    reason: str
    message: str


@dataclass(frozen=True)
class Question:
    """With no `start`, any man of the side to move may go; with no `goal`, any square will do."""

    board: chess.Board
    start: chess.Square | None
    goal: Goal | None
    rules: Rules

    @property
    def color(self) -> chess.Color:
        return self.board.turn if self.start is None else bool(self.board.color_at(self.start))

    @property
    def starts(self) -> Sequence[chess.Square]:
        if self.start is None:
            return list(chess.scan_forward(self.board.occupied_co[self.board.turn]))
        return [] if self.color != self.board.turn and self.board.is_check() else [self.start]

    def lines(self) -> list[tuple[chess.Square, Line]]:
        """Each answer with the square that it starts from, soonest first."""
        if self.goal is None:
            maps = {start: lines_from(self.board, start, self.rules) for start in self.starts}
            return [(start, line) for start, lines in maps.items() for line in lines.values()]
        found = [(start, shortest_line(self.board, start, self.goal, self.rules)) for start in self.starts]
        return sorted(((start, line) for start, line in found if line is not None), key=lambda x: len(x[1]))


def obstacle_to(question: Question) -> Obstacle:
    """The plainest cause. The question has no answer."""
    causes = chain(_plain_causes(question), _rules_in_the_way(question), _last_causes(question))
    return next(causes)


def _plain_causes(question: Question) -> Iterator[Obstacle]:
    board, goal = question.board, question.goal
    side, enemy = color_name(board.turn).title(), color_name(not question.color).title()
    if board.is_checkmate() or (question.color == board.turn and board.kings and board.is_stalemate()):
        ending = "checkmated" if board.is_check() else "left without a legal move"
        earlier = "; --move picks an earlier position" if board.move_stack else ""
        yield Obstacle("game_over", f"{side} is {ending}{earlier}")
    if question.color != board.turn and board.is_check():
        yield Obstacle("in_check", f"{side} is in check, so {color_name(question.color).title()} cannot move")
    if goal in ("check", "mate") and board.king(not question.color) is None:
        yield Obstacle("no_king", f"{enemy} has no king")
    if isinstance(goal, int) and goal == board.king(not question.color):
        yield Obstacle("target_blocked", f"{man_on(board, goal)} cannot be captured")
    if question.start is None or not isinstance(goal, int):
        return
    bishop = board.piece_type_at(question.start) == chess.BISHOP
    if bishop and (chess.BB_DARK_SQUARES & (1 << question.start | 1 << goal)).bit_count() == 1:
        message = f"{_who(question)} keeps to one colour, and {chess.square_name(goal)} is of the other"
        yield Obstacle("wrong_color", message)


def _rules_in_the_way(question: Question) -> Iterator[Obstacle]:
    board, goal, rules = question.board, question.goal, question.rules
    for level in reversed(LEVELS[: LEVELS.index(rules.safety)]):
        if found := _soonest(question, Rules(level)) or _soonest(question, replace(rules, safety=level)):
            reason, message = _unsafe_stop(question, found[1])
            yield Obstacle(reason, f"{message}; --safety {level} allows {_spelt(board, found)}")
    if isinstance(goal, int) and board.color_at(goal) == question.color:
        yield Obstacle("target_blocked", f"{man_on(board, goal)} stands on the target{_way_out(question)}")
    if question.start is None:
        return
    if isinstance(goal, int) and question.start == board.king(question.color):
        enemy_turn = with_turn(board, not question.color)
        if attackers_of(enemy_turn, goal):
            yield Obstacle("guarded", f"{_guarded(enemy_turn, goal)}{_way_out(question)}")
    own_turn = with_turn(board, question.color)
    if board.is_check() and not any(board.generate_legal_moves(1 << question.start)):
        yield Obstacle("in_check", f"{_who(question)} cannot answer the check{_way_out(question)}")
    if own_turn.is_pinned(question.color, question.start):
        pinner = _pinner(own_turn, question.start)
        yield Obstacle("pinned", f"{_who(question)} is pinned by {man_on(board, pinner)}{_way_out(question)}")


def _last_causes(question: Question) -> Iterator[Obstacle]:
    way_out = _way_out(question)
    in_check = question.board.is_check()
    cause = f"{_cannot(question)}{' after answering the check' * in_check}{way_out}"
    yield Obstacle("in_check" if in_check else "blocked" if way_out else "unreachable", cause)


def _unsafe_stop(question: Question, line: Line) -> Obstacle:
    """The last one is blamed: if that is the target, no detour would help."""
    steps = list(zip(line, played(question.board, line), strict=True))
    move, after = next(
        (move, after)
        for move, (before, after) in reversed(steps)
        if not is_safe_move(before, move, question.rules.safety)
    )
    guarded = _guarded(after, move.to_square)
    if move is line[-1] and isinstance(question.goal, int):
        return Obstacle("guarded", guarded)
    return Obstacle("unsafe", f"{_cannot(question)} by safe squares: on the way, {guarded}")


def _guarded(board: chess.Board, square: chess.Square) -> str:
    """The guards are of the side to move."""
    guards = [man_on(board, guard) for guard in chess.scan_forward(attackers_of(board, square))]
    return f"{chess.square_name(square)} is guarded by {' and '.join(guards)}"


def _way_out(question: Question) -> str:
    rules = question.rules
    changes = {f"--helpers {n}": replace(rules, helpers=n) for n in range(rules.helpers + 1, MAX_HELPERS + 1)}
    if not rules.captures:
        changes["--captures"] = replace(rules, captures=True)
    # Trying each change for every man would take longer than the question itself.
    for flag, changed in changes.items() if question.start is not None else ():
        if found := _soonest(question, changed):
            return f"; {flag} allows {_spelt(question.board, found)}"
    return ""


def _soonest(question: Question, rules: Rules) -> tuple[chess.Square, Line] | None:
    with suppress(LimitError):
        lines = replace(question, rules=replace(rules, max_states=_STATES_FOR_A_HINT)).lines()
        return lines[0] if lines else None
    return None


def _spelt(board: chess.Board, found: tuple[chess.Square, Line]) -> str:
    return manoeuvre_of(board, *found).notation


def _pinner(board: chess.Board, pinned: chess.Square) -> chess.Square:
    king = board.king(board.turn)
    assert king is not None
    uncovered = board.attackers_mask(not board.turn, king, board.occupied & ~(1 << pinned))
    return chess.msb(uncovered & ~board.checkers_mask())


def _who(question: Question) -> str:
    return "" if question.start is None else man_on(question.board, question.start)


def _cannot(question: Question) -> str:
    goal = question.goal
    if isinstance(goal, int):
        deed = f"reach {chess.square_name(goal)}"
    else:
        deed = _TACTIC_VERBS[goal] if goal else "go anywhere"
    if question.start is None:
        return f"no {color_name(question.color)} man can {deed}"
    return f"{_who(question)} cannot {deed}"
