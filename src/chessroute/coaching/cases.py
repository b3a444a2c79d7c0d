"""All that the search has to say about one player's side of one game, in a form that can be stored."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import chess

from chessroute.adviser.schemes.book import Book
from chessroute.analysis.chances import winning_chances
from chessroute.analysis.combinations import Combination
from chessroute.analysis.gains import to_quiet_end
from chessroute.coaching.answers import Answers, answers_at
from chessroute.coaching.centres import has_structure, lasting_structure
from chessroute.coaching.games import OwnGame, phase_of
from chessroute.coaching.plans import MissedRoute, missed_routes
from chessroute.engine.lines import Searcher
from chessroute.explain.claims import paragraph
from chessroute.explain.lessons import Cause
from chessroute.model.step import color_name
from chessroute.positions.lines import steps_of
from chessroute.reviewing.accuracy import accuracy_of, chances_in
from chessroute.reviewing.lessons import lesson_of
from chessroute.reviewing.progress import report_review
from chessroute.reviewing.schemes import comparisons_in
from chessroute.reviewing.turns import Turn, turns_of

_MISTAKE_CARDS, _ENDING_CARDS, _ERRORS_TRIED = 2, 1, 4
"""For one game."""
_WINNING, _NO_LONGER_WINNING, _HOLDING, _NO_LONGER_HOLDING = 70, 60, 35, 30
"""The winning chances by which an ending that is not proved is judged. The gaps keep near things out."""
_PLY_OF_CLARITY = 4
"""The points of winning chances that an example may give up, to be one ply shorter."""
_MOST_TELLING_FALL = 40


class Case(NamedTuple):
    """An error, which has a `cause`, or a route that was missed. A card's case has `accepted`.

    Lines are UCI moves, parted by spaces. `allowed` and `missed` hold motifs, and "mate". `spoiled` is the
    result that an ending gave away.
    """

    ply: int
    kind: Literal["blunder", "mistake", "usual route", "idle piece"]
    clarity: float
    comment: str
    refutation: str
    line: str
    route: str = ""
    cause: Cause | None = None
    fall: float = 0
    allowed: Sequence[str] = ()
    missed: Sequence[str] = ()
    spoiled: Literal["win", "draw"] | None = None
    proved: bool = False
    accepted: Sequence[str] = ()
    variations: Sequence[str] = ()


class StudiedGame(NamedTuple):
    """`structure` is the one that stood longest, and `scheme_ply` where its scheme is best compared."""

    accuracy: float | None
    structure: str | None
    scheme_ply: int | None
    cases: Sequence[Case]


def studied(game: OwnGame, searcher: Searcher, book: Book, *, thorough: bool) -> StudiedGame:
    moves = game.board.move_stack
    turns = turns_of(game.board, [game.color], searcher, thorough=thorough)
    accuracy = accuracy_of(chances_in(turns, len(moves)), game.board.root().turn)[color_name(game.color)]
    structure = lasting_structure([turn.board for turn in turns])
    compared = list(comparisons_in(turns, moves, book))
    plies = (turn.ply for turn, each in compared if has_structure(turn.board, structure) and each.had_time)
    cases = [*_errors(turns, searcher), *map(_route, missed_routes(turns, compared, book, searcher))]
    return StudiedGame(accuracy, structure, next(plies, None), sorted(cases, key=lambda case: case.ply))


def _errors(turns: Sequence[Turn], searcher: Searcher) -> Iterator[Case]:
    """Every blunder and mistake. The clearest are made into cards, where few moves mend them."""
    errors = [(turn, _error(turn, searcher)) for turn in turns if turn.kind in ("blunder", "mistake")]
    errors.sort(key=lambda pair: (not pair[1].proved, -pair[1].clarity))
    room, tries = {False: _MISTAKE_CARDS, True: _ENDING_CARDS}, _ERRORS_TRIED
    taught: set[chess.Move] = set()
    for turn, case in errors:
        report_review()
        # A chance or a threat that stands for several moves is one lesson.
        points = {turn.better, *turn.played.moves[1:2]}
        if room[bool(case.spoiled)] and (tries > 0 or case.spoiled) and not points & taught:
            tries -= 1
            if answers := answers_at(turn, searcher):
                room[bool(case.spoiled)] -= 1
                taught |= points
                case = _with_answers(case, turn, answers)
        yield case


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
        cause=lesson.cause,
        fall=round(max(turn.fall, turn.severity), 1),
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


def _route(missed: MissedRoute) -> Case:
    kind, turn, route, line, claims, answers, worth = missed
    played = _uci(turn.board, to_quiet_end(turn.board, turn.played.moves, 2))
    steps = " ".join(step.uci() for step in route)
    case = Case(turn.ply, kind, round(100 * worth), paragraph(claims), played, _uci(turn.board, line), steps)
    return _with_answers(case._replace(fall=round(turn.fall, 1)), turn, answers)


def _with_answers(case: Case, turn: Turn, answers: Answers) -> Case:
    first = case.line.partition(" ")[0]
    accepted = sorted(map(turn.board.uci, answers.accepted), key=lambda move: move != first)
    return case._replace(
        accepted=accepted, variations=[_uci(turn.board, each) for each in answers.variations]
    )


def _uci(board: chess.Board, moves: Sequence[chess.Move]) -> str:
    return " ".join(step.uci for step in steps_of(board, moves))
