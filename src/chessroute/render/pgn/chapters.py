"""Cards, or advice on several positions, as PGN with one game for each: the chapters of a lichess study."""

from collections.abc import Iterable, Sequence

import chess
import chess.pgn

from chessroute.adviser.advice import Advice
from chessroute.coaching.results import Card, Study
from chessroute.explain.practice import AS_GOOD, BEST, FIND_BEST, task_for
from chessroute.model.messages import Message
from chessroute.model.step import color_name
from chessroute.positions.board import side_name
from chessroute.positions.lines import move_of
from chessroute.positions.manoeuvre import PositionStep
from chessroute.render.pgn.export import add_comment, add_line, arrows, pgn_text

_CARD_NAMES = {"mistake": "Retry the mistake", "manoeuvre": "Find the manoeuvre", "ending": "Play the ending"}


def study_chapters(study: Study) -> str:
    """A chapter for each card: its answer, with other right moves and the move played as variations."""
    name = f"Practice for {study.player}"
    return "\n".join(
        pgn_text(_card_chapter(card, name, number)) for number, card in enumerate(study.cards, 1)
    )


def advice_chapters(answers: Sequence[Advice]) -> str:
    """A chapter for each position. The best move is its main line, and the plans are variations."""
    return "\n".join(pgn_text(_advice_chapter(advice, number)) for number, advice in enumerate(answers, 1))


def _chapter(board: chess.Board, study_name: str, name: str) -> chess.pgn.Game:
    game = chess.pgn.Game()
    game.setup(board)
    game.headers.update(
        Event=f"{study_name}: {name}",
        StudyName=study_name,
        ChapterName=name,
        Orientation=color_name(board.turn),
        Annotator="chessroute",
    )
    return game


def _add(game: chess.pgn.Game, steps: Iterable[PositionStep]) -> chess.pgn.GameNode:
    return add_line(game, [move_of(step) for step in steps])


def _to_own_move(steps: Sequence[PositionStep]) -> Sequence[PositionStep]:
    """An answer that ends on the solver's move, since a lichess lesson faces the side that moves last."""
    return steps if len(steps) % 2 else steps[:-1]


def _card_chapter(card: Card, study_name: str, number: int) -> chess.pgn.Game:
    name = f"{number}. {_CARD_NAMES[card.kind]} (game {card.game}, move {card.move})"
    game = _chapter(chess.Board(card.fen, chess960=card.chess960), study_name, name)
    # Braces in a name would end the comment.
    add_comment(game, f"{card.task} {card.source.translate(str.maketrans('{}[]', '()()'))}.")
    answer = _add(game, _to_own_move(card.line))
    if card.route:
        add_comment(answer, f"[%cal {','.join(f'G{move[:4]}' for move in card.route)}]")
    for move in card.accepted[1:]:
        add_comment(add_line(game, [chess.Move.from_uci(move)]), AS_GOOD)
    played = _add(game, card.refutation)
    if not card.route:
        played.nags.add(chess.pgn.NAG_MISTAKE)
    add_comment(played, f"Played in the game. {card.comment}")
    return game


def _advice_chapter(advice: Advice, number: int) -> chess.pgn.Game:
    board = _board_of(advice)
    game = _chapter(board, "Plans", f"Position {number}")
    if advice.best_move is None:
        add_comment(game, advice.warnings[0])
        return game
    add_comment(game, task_for(board, FIND_BEST))
    plan = advice.best_plan
    is_played_out = plan and plan.line and plan.line[0].uci == advice.best_move.uci
    best = _add(game, _to_own_move(plan.line) if plan and is_played_out else [advice.best_move])
    warnings = (Message(each).cause for each in advice.warnings)
    add_comment(best, " ".join(filter(None, [*warnings, BEST, advice.best_move_reason])))
    for plan in advice.plans:
        add_comment(
            _add(game, _to_own_move(plan.line) or plan.steps[:1]),
            f"Plan: {_in_a_line(str(plan))} {arrows(green=plan.steps)}",
        )
    if scheme := advice.scheme:
        routes = " ".join(f"{route}: {route.reasons[0]}" for route in scheme.routes)
        # A scheme that was not played out, as in a review, has no line to hang the comment on.
        start = _add(game, _to_own_move(scheme.line)) if scheme.line else best
        add_comment(start, f"{scheme.title}. {routes}")
    if advice.their_plan:
        add_comment(best, f"{side_name(not board.turn)}'s plan: {_in_a_line(str(advice.their_plan))}")
    return game


def _board_of(advice: Advice) -> chess.Board:
    board = chess.Board(advice.fen)
    board.chess960 = board.has_chess960_castling_rights()
    return board


def _in_a_line(plan: str) -> str:
    notation, *notes = plan.splitlines()
    return " ".join([f"{notation}.", *map(str.strip, notes)])
