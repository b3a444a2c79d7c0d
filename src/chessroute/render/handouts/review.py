"""A review as a handout: its errors and missed plans as exercises, and then every moment explained."""

import chess

from chessroute.adviser.advice import Moment, Review
from chessroute.model.messages import Message
from chessroute.render.handouts import page
from chessroute.render.results.positions import position_diagram
from chessroute.render.results.review import SIGNED_KEYS, moment_diagram


def review_report(review: Review) -> str:
    lapses = [moment for moment in review.moments if moment.kind != "good plan"]
    praised = [moment for moment in review.moments if moment.kind == "good plan"]
    parts = []
    if lapses:
        numbers = list(enumerate(lapses, 1))
        answers = [_explained(f"Exercise {number}: ", moment) for number, moment in numbers]
        parts += [
            page.section("Exercises", [page.columns(2, [_exercise(*each) for each in numbers])]),
            page.section("Answers", [page.legend(SIGNED_KEYS), *answers], new_page=True),
        ]
    if praised:
        parts.append(page.section("Well played", [_explained("", moment) for moment in praised]))
    parts += [page.note(Message(remark).cause) for remark in review.remarks]
    return page.document(review.title, parts, review.footnote)


def _exercise(number: int, moment: Moment) -> str:
    goal = "Find a plan." if moment.kind == "missed plan" else "Find a better move."
    task = f"{moment.side.title()} played {moment.title}. {goal}"
    return page.exercise(number, position_diagram(chess.Board(moment.advice.fen)), task)


def _explained(label: str, moment: Moment) -> str:
    caption = [
        page.tag("h3", f"{label}{moment.title} ({moment.kind})"),
        page.paragraph(moment.comment),
        *(page.paragraph(moves, lead=f"{name}:") for name, moves in moment.variations.items()),
    ]
    return page.article([page.figure(moment_diagram(moment), caption, beside=52)])
