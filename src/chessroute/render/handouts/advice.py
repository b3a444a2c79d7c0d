"""Advice on some positions as a handout: each as an exercise, and then the best moves and the plans."""

from collections.abc import Sequence

import chess

from chessroute.adviser.advice import Advice, Plan
from chessroute.model.messages import Message
from chessroute.model.numbers import plural
from chessroute.positions.board import side_name
from chessroute.render.artists import picture_of
from chessroute.render.handouts import page
from chessroute.render.results.positions import position_diagram


def advice_handout(answers: Sequence[Advice]) -> str:
    numbers = list(enumerate(answers, 1))
    parts = [
        page.section("Exercises", [page.columns(2, [_exercise(*each) for each in numbers])]),
        page.section("Answers", [_answer(*each) for each in numbers], new_page=True),
    ]
    footnote = next((each for each in answers if each.best_move), answers[0]).footnote
    return page.document(f"Find the plan: {plural(len(answers), 'position')}", parts, footnote)


def _exercise(number: int, advice: Advice) -> str:
    board = chess.Board(advice.fen)
    goal = "Find the best move, and a plan." if advice.best_move else "What is the result?"
    return page.exercise(number, position_diagram(board), f"{side_name(board.turn)} to move. {goal}")


def _answer(number: int, advice: Advice) -> str:
    picture = picture_of(advice)
    caption = [
        page.tag(
            "h3", f"Exercise {number}: {advice.best_move}" if advice.best_move else f"Exercise {number}"
        ),
        *(page.paragraph(cause) for warning in advice.headline if (cause := Message(warning).cause)),
        *map(page.paragraph, filter(None, [advice.best_move_reason, advice.best_play])),
        *(_plan(plan) for plan in advice.plans),
        *([_plan(advice.their_plan, "The other side's plan: ")] if advice.their_plan else []),
        page.legend(("", key) for key in picture.legend if isinstance(key.mark, int)),
    ]
    return page.article([page.figure(picture.diagrams[0], caption, beside=62)])


def _plan(plan: Plan, label: str = "") -> str:
    notation, *notes = str(plan).splitlines()
    return page.paragraph(" ".join(map(str.strip, notes)), lead=f"{label}{notation}.")
