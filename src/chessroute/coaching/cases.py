"""All that the search has to say about one player's side of one game, in a form that can be stored."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import chess

from chessroute.adviser.advice import Plan
from chessroute.adviser.advise import advice_on
from chessroute.analysis.chances import winning_chances
from chessroute.analysis.combinations import Combination
from chessroute.analysis.gains import to_quiet_end
from chessroute.coaching.answers import Answers, answers_at, proved_answers
from chessroute.coaching.games import phase_of
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.reasons.finders import is_lasting
from chessroute.positions.board import man_on
from chessroute.positions.lines import move_of
from chessroute.reviewing.lessons import lesson_of
from chessroute.reviewing.manoeuvres import aimless
from chessroute.reviewing.moments import lines_at
from chessroute.reviewing.progress import report_review
from chessroute.reviewing.turns import Turn

_MISTAKE_CARDS, _ENDING_CARDS, _IDLE_PIECES_TRIED = 2, 1, 2
"""For one game."""
_IDLE_MOVES = 4
_WINNING, _NO_LONGER_WINNING, _HOLDING, _NO_LONGER_HOLDING = 70, 60, 35, 30
"""The winning chances by which an ending that is not proved is judged. The gaps keep near things out."""
_PLY_OF_CLARITY = 4
"""The points of winning chances that an example may give up, to be one ply shorter."""
_MOST_TELLING_FALL = 40


class Case(NamedTuple):
    """An error, or a piece left idle. Lines are UCI moves, parted by spaces. A card's case has `accepted`.

    `allowed` and `missed` hold motifs, and "mate". `spoiled` is the result that an ending gave away.
    """

    ply: int
    kind: Literal["blunder", "mistake", "idle piece"]
    clarity: float
    comment: str
    refutation: str
    line: str
    route: str = ""
    allowed: Sequence[str] = ()
    missed: Sequence[str] = ()
    spoiled: Literal["win", "draw"] | None = None
    proved: bool = False
    accepted: Sequence[str] = ()
    variations: Sequence[str] = ()


def cases_in(turns: Sequence[Turn], searcher: Searcher) -> list[Case]:
    """Every blunder and mistake, the clearest of them made into cards, and a piece that was left idle."""
    errors = [(turn, _error(turn, searcher)) for turn in turns if turn.kind in ("blunder", "mistake")]
    errors.sort(key=lambda pair: (not pair[1].proved, -pair[1].clarity))
    room, cases = {False: _MISTAKE_CARDS, True: _ENDING_CARDS}, []
    taught: set[chess.Move] = set()
    for turn, case in errors:
        report_review()
        # A chance or a threat that stands for several moves is one lesson.
        points = {turn.better, *turn.played.moves[1:2]}
        if room[bool(case.spoiled)] and not points & taught:
            room[bool(case.spoiled)] -= 1
            taught |= points
            answers = (
                proved_answers(turn.proof)
                if turn.proof
                else answers_at(turn, lines_at(turn, searcher), searcher)
            )
            case = _with_answers(case, turn, answers)
        cases.append(case)
    carded = {case.ply for case in cases if case.accepted or case.allowed or case.missed}
    if idle := next(_idle_pieces([turn for turn in turns if turn.ply not in carded], searcher), None):
        cases.append(idle)
    return sorted(cases, key=lambda case: case.ply)


def _error(turn: Turn, searcher: Searcher) -> Case:
    lesson = lesson_of(turn, searcher)
    tactics = [len(each.moves) for each in (lesson.allowed, lesson.missed) if each]
    plies = min(tactics, default=2 * len(lesson.refutation))
    return Case(
        turn.ply,
        "blunder" if turn.kind == "blunder" else "mistake",
        round(min(turn.fall, _MOST_TELLING_FALL) - _PLY_OF_CLARITY * plies, 1),
        lesson.comment,
        _uci(turn.board, lesson.refutation),
        _uci(turn.board, lesson.better),
        allowed=_themes(lesson.allowed),
        missed=_themes(lesson.missed),
        spoiled=_spoiled(turn),
        proved=bool(turn.proved),
    )


def _themes(tactics: Combination | None) -> list[str]:
    return [*(motif.code for motif in tactics.motifs), *["mate"] * bool(tactics.mate_in)] if tactics else []


def _spoiled(turn: Turn) -> Literal["win", "draw"] | None:
    if turn.proved:
        return "win" if turn.proved.before == "win" else "draw"
    if phase_of(turn.board) != "ending":
        return None
    before, after = winning_chances(turn.best), winning_chances(turn.played)
    if before >= _WINNING and after < _NO_LONGER_WINNING:
        return "win"
    return "draw" if before >= _HOLDING and after < _NO_LONGER_HOLDING else None


def _idle_pieces(turns: Sequence[Turn], searcher: Searcher) -> Iterator[Case]:
    """Pieces that had stood still, though the best move would have started them on a safe route."""
    suspects = {turn.better.from_square: turn for turn in reversed(aimless(turns)) if _leaves_idle(turn)}
    for turn in sorted(suspects.values(), key=lambda turn: -turn.fall)[:_IDLE_PIECES_TRIED]:
        report_review()
        lines = lines_at(turn, searcher)
        # Playing a plan out costs far more than finding it.
        if _route(turn, lines, searcher, tested=False) and (
            plan := _route(turn, lines, searcher, tested=True)
        ):
            first = move_of(plan.steps[0])
            answers = answers_at(turn, lines, searcher)
            if first in answers.accepted:
                yield _with_answers(_idle_piece(turn, plan), turn, answers)


def _route(turn: Turn, lines: Mapping[chess.Move, Line], searcher: Searcher, *, tested: bool) -> Plan | None:
    """The best manoeuvre of the idle piece, if it has a point and nothing is more urgent."""
    home = turn.better.from_square
    advice = advice_on(
        turn.board, searcher, lines, start=home, top=1, min_moves=2, best=turn.better, tested=tested
    )
    plans = (plan for plan in advice.plans if plan.holds is not False and is_lasting(plan.claims[0].kind))
    return None if advice.tactic else next(plans, None)


def _leaves_idle(turn: Turn) -> bool:
    board, home = turn.board, turn.better.from_square
    has_moved = any(move.to_square == home for move in board.move_stack[-2 * _IDLE_MOVES :])
    is_piece = board.piece_type_at(home) != chess.PAWN and not board.is_attacked_by(not board.turn, home)
    return is_piece and not has_moved and turn.move.from_square != home


def _idle_piece(turn: Turn, plan: Plan) -> Case:
    board = turn.board
    line = [move_of(step) for step in plan.line or plan.steps[:1]]
    idler = man_on(board, turn.better.from_square)
    return Case(
        turn.ply,
        "idle piece",
        round(turn.fall, 1),
        " ".join([f"This leaves {idler} idle. The plan was {plan.notation}.", *plan.reasons]),
        _uci(board, to_quiet_end(board, turn.played.moves, 2)),
        _uci(board, line),
        route=" ".join(step.uci for step in plan.steps),
    )


def _with_answers(case: Case, turn: Turn, answers: Answers) -> Case:
    first = case.line.partition(" ")[0]
    accepted = sorted(map(turn.board.uci, answers.accepted), key=lambda move: move != first)
    return case._replace(
        accepted=accepted, variations=[_uci(turn.board, each) for each in answers.variations]
    )


def _uci(board: chess.Board, moves: Sequence[chess.Move]) -> str:
    board, words = board.copy(stack=False), []
    for move in moves:
        words.append(board.uci(move))
        board.push(move)
    return " ".join(words)
